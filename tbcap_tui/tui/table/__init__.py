"""The table screen: cells beside their source, and every repair."""
