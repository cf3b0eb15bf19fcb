"""The lessons' practice questions, and instant feedback on them."""
