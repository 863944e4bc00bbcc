"""A course's sets taken together: totals, what each student has learnt, and the term's report and pages.

It reads the marks that `grade` saved, and marks nothing itself.
"""
