"""Every ruling and erratum, and how far each switch moves the odds."""
