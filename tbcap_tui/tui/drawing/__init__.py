"""Pages, tables and drafts as lines of styled text."""
