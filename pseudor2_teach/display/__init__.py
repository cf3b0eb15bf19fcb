"""The course's style, its plots, the report, and the machinery behind the explorers."""
