"""From the words in a region to rows of cells."""
