"""Decisions: requests with fixed outcomes, of which the first is the favourable one."""
