"""A problem set as a whole: creating its record, adding students, correcting it, and listing its keys."""
