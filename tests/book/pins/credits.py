def pins():
    """These are names and dates of sources, which the engine cannot work out."""
    yield from ("issue 34", "v2.0", "D20 Mechanic", "Roll20", "May 2017")
