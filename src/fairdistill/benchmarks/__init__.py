"""Public benchmarks, one file each, and the way to name one of your own."""
