"""Giving marks: to one exercise with follow-through, and to a whole class under the markers' decisions."""
