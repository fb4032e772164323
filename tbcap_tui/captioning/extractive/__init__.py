"""Captions made with no model."""
