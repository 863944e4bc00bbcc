"""The ways of handing out a set: one module each."""
