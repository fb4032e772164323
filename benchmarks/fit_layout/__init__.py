"""Fits the weights of the reader's close calls."""
