title: bayesquiz
version: 1.0.0
quarto-required: ">=1.5.0"
contributes:
  filters:
    - path: mark-blocks.lua
      at: pre-ast
    - path: make-blocks.lua
      at: post-quarto
  metadata:
    project:
      pre-render: [before-render.lua]
