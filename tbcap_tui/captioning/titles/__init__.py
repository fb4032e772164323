"""A caption's first sentence: what is tabulated, of what, and under which conditions."""
