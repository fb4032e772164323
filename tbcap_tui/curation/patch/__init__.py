"""The curation of a project, without the text of its pages."""
