"""Evidence from outside a page, which confirms its reading or raises doubts."""
