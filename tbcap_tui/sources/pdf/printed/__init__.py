"""What a page really prints, where its text layer claims something else."""
