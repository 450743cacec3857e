"""The stages of a run, and the commands that are built from them."""
