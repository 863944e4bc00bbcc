"""The disk: reading within limits, writing whole or not at all, safe names, and where a set keeps each file."""
