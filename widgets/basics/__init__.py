"""Calculators for the opening part, on dice and odds."""
