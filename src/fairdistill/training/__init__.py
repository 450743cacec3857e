"""From transcripts to training files, and from those to a checkpoint."""
