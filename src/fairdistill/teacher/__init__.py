"""The crowd at work: prompts, topologies, probes, and the transcripts that they leave."""
