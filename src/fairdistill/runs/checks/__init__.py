"""Finding what would stop a run, without loading weights.

`quick` holds the checks that every run starts with, and `full` adds those of `fairdistill check`.
"""
