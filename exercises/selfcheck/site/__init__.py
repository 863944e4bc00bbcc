"""A folder of notes as a site: a page for each file, and an index. Also that site as a course system's activity."""
