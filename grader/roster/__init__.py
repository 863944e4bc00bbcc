"""Who is in the class: reading a class list in each system's format, and finding a student by any of their names."""
