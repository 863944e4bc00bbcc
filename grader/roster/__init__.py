"""Who is in the class: `reading` a class list from one of the `systems`, and finding a student in the `directory`."""
