"""Mistakes that no author named: one formula that gives several students' wrong answers, each on their own numbers."""
