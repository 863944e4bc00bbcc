"""Who is in the class: `reading` a class list in one of the `formats`, and finding a student in the `directory`."""
