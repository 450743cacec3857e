"""One package for each kind of task. It loads its records, teaches them, makes training rows and measures."""
