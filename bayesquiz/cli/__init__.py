"""The command line. Each command calls one public function, imported only when it runs, and prints the result."""

from bayesquiz.cli.group import main

__all__ = ["main"]
