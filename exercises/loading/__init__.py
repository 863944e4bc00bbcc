"""Reading template and quiz files into checked fields, with a line for every message. Nothing is evaluated here."""
