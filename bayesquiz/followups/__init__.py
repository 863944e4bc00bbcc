"""Each student's weakest exercises again, with new numbers: as a set to be marked, or as pages to practise on."""
