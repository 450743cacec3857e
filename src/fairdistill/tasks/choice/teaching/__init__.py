"""How a teacher answers items: its prompts, votes, probes and calibration."""
