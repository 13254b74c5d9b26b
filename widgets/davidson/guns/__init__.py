"""The calculators for Davidson’s mastery weapons."""
