from widgets.kit import amount, percent, signed
from wmcore import Rules, melik
from wmcore.melik.roads import intelligence_adjustment
from wmcore.melik.tables import figure
from wmcore.melik.training import DAYS_IN_A_WEEK, IMMORTAL, chance_parts, time_parts


def pins():
    rules = Rules()
    lowest, hers, highest = (intelligence_adjustment(score, rules) for score in (3, 13, 18))
    held = melik.slots("warrior", 7)
    yield f"A level 7 warrior has {held} slots. She might hold mastery 5 with the long sword and {held - 5} with"
    yield f"from {signed(lowest)} at a score of 3 to {signed(highest)} at 18"
    base, square, wits = (part.value for part in time_parts("warrior", 3, hers, rules))
    weeks = melik.course_weeks("warrior", 3, hers)
    yield f"Intelligence 13 seeks mastery 3. That is {base} + {square} − {-wits}, or {weeks} weeks"
    yield f"base time of {figure('immortal_base_weeks', rules)} week"
    yield f"adjustment of +7 seeks mastery 2. The course starts at {melik.course_weeks(IMMORTAL, 2)} weeks"
    yield f"the other three to {melik.course_weeks(IMMORTAL, 2, 7) * DAYS_IN_A_WEEK} days"
    each, ordinary = figure("points_per_mastery", rules), figure("ordinary_intelligence", rules)
    yield f"{each} points for each level"
    yield f"minus {each} for each level"
    yield f"Intelligence, less {ordinary}"
    teacher, teacher_wits, student, wits = (part.value for part in chance_parts(5, 2, 14, 13, rules))
    yield "holds mastery 2. Her teacher has mastery 5 and Intelligence 14"
    yield f"{teacher + student} + {teacher_wits} + {wits}, or {percent(melik.learn_chance(5, 2, 14, 13))}"
    yield f"equals of Intelligence {max(n for n in range(3, 19) if not melik.learn_chance(3, 3, n, n))} have no chance"
    way = melik.road("warrior", 0, 4, [melik.Teacher(5, 14)], intelligence=13)
    yield f"{amount(way.weeks.mean, 1)} weeks on average to go from nothing to mastery 4"
    yield f"alone takes {amount(way.steps[-1].retries.cost.mean, 1)}"
