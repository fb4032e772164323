"""Several curators: merge, agreement and audit."""
