"""The DM’s school: lessons, the guided fight and drills."""
