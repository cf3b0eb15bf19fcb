"""Maximum likelihood: families, links, design matrices, the two solvers and separation."""
