"""DocBank's pages, names and pictures, and every repair of what its extraction broke."""
