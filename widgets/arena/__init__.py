"""The calculators of the arena."""
