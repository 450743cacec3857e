"""Which models to ask: the router, the prior, and the selection strategies."""
