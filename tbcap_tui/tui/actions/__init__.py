"""What keys do, in groups."""
