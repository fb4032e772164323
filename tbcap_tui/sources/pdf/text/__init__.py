"""From characters to words, and from words to a page for the reader."""
