"""A template or quiz compiled once for the whole class: its marking scheme, its wording and its plots."""
