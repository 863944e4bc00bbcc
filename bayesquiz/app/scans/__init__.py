"""Scans: a quick look at the handwriting that waits, and a sample of what the machine has settled."""

from bayesquiz.app.scans.pages import screen as screen
