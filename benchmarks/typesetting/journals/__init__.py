"""Real articles' tables, typeset anew in random styles."""
