"""Quizzes to import into a course system (an LMS): Moodle and Canvas."""
