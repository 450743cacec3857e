"""A run: its list of stages, its folder, the dry run and W&B."""
