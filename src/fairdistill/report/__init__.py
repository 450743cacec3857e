"""All presentation: HTML pages that need nothing else, tables for the terminal, and the model card."""
