from widgets.kit import percent
from wmcore import t20


def pins():
    arrows = t20.ammunition("bow")
    die, quiver = arrows.roll(kept=False, emptied=True), arrows.shots(1)
    yield f"On a {next(branch.faces[0] for branch in die.branches if branch.then)}, one copy"
    assert [die.branch(face).then for face in (7, 4, 1)] == [False, False, True]
    yield f"2 copies of fire arrows, and a bow’s ammo die is a d{arrows.row.die}. She rolls 7, 4 and 1"
    yield f"averages {quiver.mean} shots, yet {percent(quiver.at_most(5))} of quivers are empty after 5"
    average = 30 / quiver.mean
    yield f"For 30 shots the average asks for {average} quivers"
    yield f"enough only {percent(arrows.lasts(average, 30))}"
    yield f"To be 95% sure, you need {arrows.copies_needed(30, '0.95')}"
