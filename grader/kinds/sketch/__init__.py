"""The kind whose answer is a curve: how it is judged, and the curves that a course system offers instead."""
