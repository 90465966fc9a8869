"""A tournament's bracket or table, a page at a time."""
