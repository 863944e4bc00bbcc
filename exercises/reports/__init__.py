"""Pages made from marks: feedback for students and a report for the teacher."""
