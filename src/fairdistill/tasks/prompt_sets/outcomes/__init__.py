"""Teaching the outcomes of written replies: numbers, labels, actions and picks."""
