"""Accepted tables, their papers, and the captions generated for them."""
