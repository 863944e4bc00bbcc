"""What students sent, in whatever shape, and who sent it."""
