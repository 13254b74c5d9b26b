"""The lessons: a question for each, which the learner answers before the book does."""
