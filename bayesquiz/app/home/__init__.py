"""The course: every set, where it stands, and what needs doing next."""

from bayesquiz.app.home.pages import screen as screen
