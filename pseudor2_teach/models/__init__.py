"""`Fit`, and the ways to one: a formula, a statsmodels result, or predictions."""
