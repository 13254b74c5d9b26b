"""The calculators for Nuttman’s mastery as a General Skill."""
