"""Two sources, one paper: where a document belongs, and what its twin makes of its tables."""
