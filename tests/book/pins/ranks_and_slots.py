from wmcore import Rank, murphy


def pins():
    _, _, skilled, expert, master, grand = map(murphy.slots_for, Rank)
    warrior = murphy.earliest_levels("warrior")
    gains = [level for level in range(2, 19) if murphy.slots("warrior", level) > murphy.slots("warrior", level - 1)]
    priest, rogue, wizard = (murphy.earliest_levels(g)[Rank.GRAND_MASTER] for g in ("priest", "rogue", "wizard"))
    assert warrior[Rank.GRAND_MASTER] <= 20 < priest == rogue
    yield f"costs {master - expert} more and Grand Master another {grand - master}, so a Grand Master has put {grand}"
    yield "level 1"
    yield f"has {murphy.slots('warrior', 1)} slots. She puts {skilled} into"
    yield f"at level {warrior[Rank.EXPERT]}, makes her an Expert"
    yield f"from level {gains[1]}, adds the one from level {warrior[Rank.MASTER]}"
    yield f"levels {gains[3]}, {gains[4]} and {warrior[Rank.GRAND_MASTER]}"
    yield f"ends at level 20. A priest or rogue would have to reach level {priest}, and a wizard level {wizard}"
