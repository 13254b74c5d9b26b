"""Calculators and tables for Melik's rules."""
