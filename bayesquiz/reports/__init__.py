"""Pages made from marks: each student's feedback, the class report, and what a marker sees beside an entry."""
