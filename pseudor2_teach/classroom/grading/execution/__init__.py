"""Stage 3: run students' code, with limits, in a sandbox."""
