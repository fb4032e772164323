"""What runs in Textual's workers, off the screen's thread."""
