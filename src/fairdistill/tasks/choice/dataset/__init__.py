"""From transcripts, and from CrowdEval, to training rows."""
