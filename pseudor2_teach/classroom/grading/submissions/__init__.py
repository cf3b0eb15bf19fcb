"""Stage 2: find each student's notebook in a download, and read it."""
