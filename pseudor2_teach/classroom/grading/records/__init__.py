"""Stage 5: store the work and the marks, and write the grades and the pages."""
