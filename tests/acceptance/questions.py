"""Translates the acceptance questions into calls on wmcore's public API. It holds no rule and no arithmetic."""

from wmcore import RuleError, Rules, dice, murphy


def _strikes_to_drop(hit_chance, damage, hp):
    return dice(damage).strikes_to_drop(hp, hit_chance).mean


def _training_cost(start, goal, trainers, policy, measure="gold", bonus=0, quit_wipes_bonus=False):
    rules = Rules().switched("murphy.quit_wipes_bonus", on=quit_wipes_bonus)
    on_failure = {"stay": "finish"}.get(policy, policy)
    plan = murphy.road(start, goal, trainers, on_failure=on_failure, minimise=measure, bonus=bonus, rules=rules)
    return getattr(plan, measure).mean


QUESTIONS = {
    "dice": lambda expression: dice(expression).chances(),
    "strikes_to_drop": _strikes_to_drop,
    "murphy.slots": murphy.slots,
    "murphy.training_cost": _training_cost,
    "murphy.training_chance": murphy.chance_within,
}


def ask(question: str, **inputs):
    if question not in QUESTIONS:
        raise RuleError(f"The book does not answer “{question}”.")
    return QUESTIONS[question](**inputs)
