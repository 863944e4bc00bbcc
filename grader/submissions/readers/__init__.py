"""One reader for each shape of submission. A reader gives candidates, or none if the shape is not its own.

To add a shape, write `read` in a module here, and list it in `any_file.py`.
"""
