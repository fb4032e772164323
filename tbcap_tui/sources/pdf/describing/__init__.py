"""Who a PDF's paper is, and in which section it cites each table."""
