"""Curate table-caption datasets from DocBank pages."""
