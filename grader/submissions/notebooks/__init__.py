"""Finding answers in a notebook's source and saved output. Students' code is parsed, and never run."""
