"""Lines, columns and running prose."""
