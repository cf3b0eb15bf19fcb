"""Stage 1: read and check a problem set's master, and make the students' copy."""
