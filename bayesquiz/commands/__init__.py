"""The public functions, one module for each command. They join the steps, and hold no marking or layout."""
