"""What a recipe may see of a table and its paper."""
