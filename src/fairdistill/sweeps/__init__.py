"""W&B sweep files, run without an account."""
