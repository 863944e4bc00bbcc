"""Scanned pages: where a sheet's boxes were printed, the codes that name a page, and what is written in each box."""
