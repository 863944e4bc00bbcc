"""Prose and maths as one tree, parsed from a template's Markdown and TeX. It knows no output format."""
