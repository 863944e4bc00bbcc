"""An exercise's keys and what passes for them: the graph of formulas, a student's variant, tolerance and bands."""
