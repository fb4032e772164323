"""Runs a language model, on this machine or behind a server."""
