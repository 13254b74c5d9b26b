from widgets.kit import amount, gold, percent, weeks
from wmcore import Rank, Rules, murphy
from wmcore.murphy.tables import figure


def pins():
    every = [murphy.course(student, "grand master") for student in list(Rank)[:-1]]
    yield f"costs {gold(sum(one.gold for one in every))} and takes {weeks(sum(one.weeks for one in every))}"
    bonus = figure("finishing_bonus", Rules())
    yield from (f"gain {bonus}% on", f"buys {bonus} points")
    yield "1 is the price in the table, 2 is double, and 0 is a friend"
    yield f"gives you just {percent(murphy.course('expert', 'expert').chance)}"

    course = murphy.course("skilled", "master")
    left = course.failure(finish=False)
    yield f"pays {gold(course.gold)} for {weeks(course.weeks)}. After {weeks(left.weeks)}"
    yield f"passes on {course.percent} or less"
    yield f"{gold(course.gold - left.gold)} back, or stay the other {weeks(course.weeks - left.weeks)}"
    yield f"have {murphy.course('skilled', 'master', bonus=bonus).percent}% next"

    (peers,) = murphy.road("master", "grand master", {"master": 1}, on_failure="finish").stages
    first, second, third = (attempt.course.percent for attempt in peers.first[:3])
    yield f"starts at {first}%, then has {second}%, then {third}%, and cannot fail the {len(peers.first)}th course"
    yield f"takes {amount(peers.courses.mean)} courses"

    even = int(100 * murphy.break_even())
    yield from (f"about {even}%", f"{even}% or less")
    failed, again = (murphy.halfway_choice("master", "grand master", bonus=banked) for banked in (0, bonus))
    assert again.saving("gold") < 0
    yield f"at {failed.failed.percent}%. He finishes the course, which saves him {gold(failed.saving('gold'))}"
    yield f"now at {again.failed.percent}%"

    letter = Rules().switched("murphy.another_teacher")
    (alone,) = murphy.road("master", "grand master", {"master": 1}, on_failure="finish", rules=letter).stages
    yield f"stays at {alone.repeating[0].course.percent}% for ever"
