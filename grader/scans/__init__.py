"""Scanned papers: finding whose each page is, and reading its boxes."""
