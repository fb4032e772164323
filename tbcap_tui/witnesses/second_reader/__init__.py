"""A trained model as a witness: it finds tables in a picture of the page, and their rows and columns."""
