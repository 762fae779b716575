"""A week of teaching: exercises, the pages made of them, quizzes, and the marks of a class."""
