"""DocBank's files: pages of tokens, their names and their pictures."""
