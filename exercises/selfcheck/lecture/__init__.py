"""Reading lecture notes as their authors write them: Markdown in its common dialects, and notebooks.

Only markup that is known to be for readers reaches the tree. Anything else is a problem with its line, since another
tool might have hidden what it marks.
"""
