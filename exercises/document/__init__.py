"""Prose and maths as one tree, which every format writes in its own way."""
