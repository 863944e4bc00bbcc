"""What is worked out from a class's marks and saved: tables, gradebooks, statistics and the copying check."""
