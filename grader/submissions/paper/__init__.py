"""Scanned pages as submissions: each page is a candidate at first, and those of one paper then become one."""
