"""Stage 4: lay a notebook over its master, run it, and award the points."""
