"""A run's student, teacher and base behind OpenAI's chat API."""
