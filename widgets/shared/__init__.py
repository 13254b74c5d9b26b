"""What several parts of the book have in common: the base games’ inputs, and their wording."""
