"""Distributions and their updates: frozen, exact and free of I/O."""
