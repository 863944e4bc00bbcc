"""Kinds whose answer is in letters: a formula, and a distribution whose parameters are formulas."""
