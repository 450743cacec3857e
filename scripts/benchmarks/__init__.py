"""One module for each row of scripts/benchmark.py. Each has a `measure` that returns the row."""
