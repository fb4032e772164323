"""BLEU, ROUGE and METEOR, and their intervals."""
