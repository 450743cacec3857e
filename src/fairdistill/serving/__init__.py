"""A run's student and teacher behind OpenAI's chat API."""
