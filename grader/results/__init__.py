"""What marking leaves behind: tables, gradebooks and statistics."""
