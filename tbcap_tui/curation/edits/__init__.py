"""Decisions and corrections, and their undoing."""
