"""What the readers of JATS and of HTML share."""
