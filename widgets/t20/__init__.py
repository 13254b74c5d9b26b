"""The calculators and tables of T20."""
