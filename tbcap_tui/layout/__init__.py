"""Reads a page's tokens as a person would. Does no I/O."""
