"""The crowd at work: panels, topologies, BMIL's loop and the scheduler. It knows no kind of task."""
