title: bayesquiz
version: 1.0.0
quarto-required: ">=1.4.0"
contributes:
  filters:
    - path: mark-blocks.lua
      at: pre-ast
    - path: make-blocks.lua
      at: post-quarto
