"""Data that ships with the package: questions, notes, layouts and scripts."""
