"""Numbers and files: the mathematics, the marking, the record, submissions and results."""
