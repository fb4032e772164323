"""Has a second reader confirm or doubt the tables of a project."""
