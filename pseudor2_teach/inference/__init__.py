"""What is computed from a fit: tests, intervals, the bootstrap, terms and diagnostics."""
