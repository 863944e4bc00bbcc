"""Kinds whose answer is several numbers, each judged by itself: an interval, a list and a distribution."""
