"""Brings pages and records into a project."""
