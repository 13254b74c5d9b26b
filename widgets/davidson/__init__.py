"""The calculators for Davidson’s guns."""
