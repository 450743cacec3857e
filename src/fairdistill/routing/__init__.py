"""Which models to ask: CrowdEval, the router, and the selection strategies."""
