"""House rules: a group's changes to the standard content, as data."""
