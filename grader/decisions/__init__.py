"""Reading what markers have decided: how to read an entry, what it is worth, and whose a file is."""
