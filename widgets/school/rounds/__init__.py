"""Run a round: a guided fight, one die at a time."""
