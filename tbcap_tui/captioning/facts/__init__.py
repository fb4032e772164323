"""What is true of a table. Each kind of fact is one rule, and comes with its evidence."""
