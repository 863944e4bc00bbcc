"""Choosing each student's numbers: random draws, the test of whether they are fair, and a choice's wrong options."""
