"""A page in the browser that shows the print of whatever the terminal is on."""
