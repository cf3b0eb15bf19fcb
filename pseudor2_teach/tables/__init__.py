"""Users' data: formulas, outcomes, and every check on a column."""
