"""Intervals and the release gate, which every kind of task shares."""
