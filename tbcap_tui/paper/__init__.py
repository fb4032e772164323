"""What everything speaks of: a paper's description, its readings, tables, doubts, labels and scripts."""
