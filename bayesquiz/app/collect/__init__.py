"""Collecting: files are dropped in, kept in the set, marked, and accounted for."""

from bayesquiz.app.collect.pages import screen as screen
