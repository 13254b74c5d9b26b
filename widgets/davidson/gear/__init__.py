"""The calculators of Davidson's chapters on grenades, armour and equipment."""
