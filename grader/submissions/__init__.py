"""What students sent, in whatever shape: unpacking it, reading it, whose it is, and which copy counts."""
