"""Finds a page's tables and captions, and links them."""
