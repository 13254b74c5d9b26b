"""What the rule sets share."""
