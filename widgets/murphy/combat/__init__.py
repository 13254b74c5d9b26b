"""The calculators of Murphy's combat chapters."""
