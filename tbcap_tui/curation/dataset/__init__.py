"""The record, and the files that are written from it."""
