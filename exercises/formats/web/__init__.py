"""Sheets that students fill in in a browser: a file each, or one page for the class."""
