"""One object for each kind of answer."""
