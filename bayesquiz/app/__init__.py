"""The teacher's app: pages over the public functions. It has no marking logic, and no store but the course's files.

Each screen is a module or folder with a Flask blueprint, listed in `site`. Its pages, styles and scripts are in
templates/app.
"""
