"""The term: everyone's total so far, and how the sets count towards it."""

from bayesquiz.app.term.pages import screen as screen
