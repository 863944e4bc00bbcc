"""Exercises and figures for pages that others build: Jupyter, Quarto or any HTML."""
