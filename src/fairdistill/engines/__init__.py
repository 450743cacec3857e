"""Everything that runs a model. Libraries load only when an engine does."""
