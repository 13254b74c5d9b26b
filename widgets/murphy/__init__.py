"""Calculators and tables for Murphy's rules."""
