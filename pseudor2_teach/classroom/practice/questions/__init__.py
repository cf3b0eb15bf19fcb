"""The practice questions: a module for each lesson, with a dict named `QUESTIONS`."""
