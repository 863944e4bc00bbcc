"""From templates and quizzes to what students are handed.

`loading` reads the YAML, `model` compiles it, `draws` gives each student fair numbers, `sets` records them, and
`formats` writes them out. Prose is one tree (`document`), which each of the `writers` turns into its own markup.
"""
