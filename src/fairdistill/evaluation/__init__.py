"""Scores with intervals, controls, and what shows them."""
