"""Chat: open requests, whose written replies are compared across the variants of a set."""
