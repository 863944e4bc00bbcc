"""One module for each command; each is a public Python function."""
