"""Generated problems for every rule set, marked against the engine."""
