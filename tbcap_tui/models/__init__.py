"""Fetches a model and runs it in a child process, whatever it is for."""
