"""Scores the output of `tbcap inspect --json` against labels. docs/accuracy.md defines the figures."""
