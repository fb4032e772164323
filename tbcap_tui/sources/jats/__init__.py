"""Publishers' XML, as PubMed Central gives it."""
