"""From files, folders and zips to pages of tokens."""
