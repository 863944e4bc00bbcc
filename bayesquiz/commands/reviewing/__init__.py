"""What `OpenSet.review` gives a marker: the items that wait, the ways to settle them, and what has been decided."""
