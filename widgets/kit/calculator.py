"""A calculator: inputs, the rulings that bear on it, and a function from them to a view."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from time import monotonic
from typing import Any, Generic

from markupsafe import Markup

from widgets.kit.blocks import Attachments, View, folded, joined
from widgets.kit.controls import Flag
from widgets.kit.figure import Drawing, drawing
from widgets.kit.frame import Frame
from widgets.kit.inputs import Field, Q, applies, fields, filled
from widgets.kit.rulings import switches_of
from widgets.kit.tables import Table
from widgets.kit.text import rich
from wmcore import RuleError, Rules
from wmcore.odds.progress import Abandoned, listening
from wmcore.rules import PRINTED, Ruling

CALCULATORS: dict[str, "Calculator[Any]"] = {}
_OPENING_SECONDS = 1
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Result:
    """All that the page needs for one set of inputs. `view` is None where they give no answer."""

    reply: dict[str, Any]
    view: View | None = None
    drawings: Sequence[Drawing] = ()
    tables: Sequence[Table] = ()


@dataclass
class Calculator(Generic[Q]):
    """Calling it gives a live frame for a notebook. `name` begins its keys in links, so it must never change."""

    name: str
    title: str
    inputs: type[Q]
    answer: Callable[[Q], View]
    rulings: Sequence[str]
    optimiser: bool
    fields: dict[str, Field] = field(init=False)

    def __post_init__(self) -> None:
        switches = [switch for ruling in self.rulings for switch in switches_of(ruling)]
        self._switches = [switch.name for switch in switches]
        self.fields = {f"{self.name}.{one.name}": one for one in fields(self.inputs)}
        self.fields |= {switch.name: Field(switch.name, Flag(switch.reading)) for switch in switches}

    def __call__(self) -> Frame:
        return Frame(self)

    @cached_property
    def spec(self) -> dict[str, Any]:
        """What the page builds its controls from."""
        controls = [
            one.control.spec()
            | {"key": key, "default": one.default, "folded": one.control.folded or bool(one.part and one.part.folded)}
            | {"part": one.part and {"legend": one.part.legend, "help": one.part.help}}
            for key, one in self.fields.items()
        ]
        rulings = [
            PRINTED.find(Ruling, name).model_dump() | {"switches": [switch.name for switch in switches_of(name)]}
            for name in self.rulings
        ]
        return {"name": self.name, "title": self.title, "controls": controls, "rulings": rulings}

    @cached_property
    def default_result(self) -> Result:
        """The server works this out before it forks, so that a reader who follows a plain link waits for nothing."""
        return self._work_out({})

    def result(self, texts: Mapping[str, str]) -> Result:
        """Never raises: a fault of ours goes to the log, and the reader gets an apology."""
        changed = {key: text for key, text in texts.items() if key in self.fields and text != self.fields[key].default}
        try:
            return self._work_out(changed) if changed else self.default_result
        except Exception:
            _log.exception("The calculator %s failed on %r", self.name, changed)
            return Result({"answer": _SORRY, "failed": True})

    def first_result(self, texts: Mapping[str, str]) -> Result:
        """For a page that is opening. Long work would hold up all its calculators, so the page asks for that later."""
        deadline = monotonic() + _OPENING_SECONDS

        def give_up_in_time(done: int, total: int) -> None:
            if self.optimiser and texts and monotonic() > deadline:
                raise Abandoned

        try:
            with listening(give_up_in_time):
                return self.result(texts)
        except Abandoned:
            inputs = self.read(texts)[0]
            hidden = [key for key, one in self.fields.items() if not applies(one, inputs)]
            return Result({"answer": "Working it out…", "hidden": hidden, "unfinished": True})

    def read(self, texts: Mapping[str, str]) -> tuple[Q, dict[str, str], dict[str, str]]:
        """The inputs, with a default in place of each bad text; then the errors and the echoes, by key."""
        values, errors, echoes = {}, {}, {}
        for key, one in self.fields.items():
            try:
                values[one.name] = value = one.control.read(texts.get(key, one.default))
                echoes[key] = "" if value is None else one.control.echo(value)
            except RuleError as error:
                values[one.name], errors[key] = one.control.read(one.default), str(error)
        rules = Rules(frozenset(name for name in self._switches if values[name]))
        return filled(self.inputs, values, rules), errors, {key: echo for key, echo in echoes.items() if echo}

    def _work_out(self, texts: Mapping[str, str]) -> Result:
        inputs, errors, echoes = self.read(texts)
        hidden = [key for key, one in self.fields.items() if not applies(one, inputs)]
        errors = {key: message for key, message in errors.items() if key not in hidden}
        reply = {"errors": errors, "echoes": echoes, "hidden": hidden}
        if errors:
            first = self.fields[next(iter(errors))]
            where = f"{first.part.legend}: {first.control.label}" if first.part else first.control.label
            return Result(reply | {"answer": str(rich(f"No answer yet: check “{where}” below."))})
        try:
            view = self.answer(inputs)
        except RuleError as error:
            at_fault = [key for key, one in self.fields.items() if one.name == error.about and key not in hidden]
            return Result(reply | {"answer": str(rich(str(error))), "errors": dict.fromkeys(at_fault, str(error))})
        attachments = Attachments()
        body = joined(view.body, attachments)
        working = folded("Show the working", joined(view.working, attachments)) if view.working else Markup()
        hints = {f"{self.name}.{name}": str(hint) for name, hint in view.hints.items()}
        keeps = {f"{self.name}.{name}": text for name, text in view.keeps.items()}
        reply |= {"answer": str(rich(view.answer)), "body": str(body + working), "hints": hints, "keeps": keeps}
        return Result(reply, view, [drawing(chart) for chart in attachments.charts], attachments.tables)


_SORRY = "The book could not work this out, and the fault is ours. Your inputs are kept; changing one may help."


def calculator(
    name: str, title: str, inputs: type[Q], rulings: Sequence[str] = (), *, optimiser: bool = False
) -> Callable[[Callable[[Q], View]], Calculator[Q]]:
    """Declares a calculator. An `optimiser` may take seconds: it waits for a pause in typing, and can be abandoned."""

    def declare(answer: Callable[[Q], View]) -> Calculator[Q]:
        if name in CALCULATORS and CALCULATORS[name].answer.__module__ != answer.__module__:
            raise ValueError(f"Two calculators are named {name}.")
        CALCULATORS[name] = Calculator(name, title, inputs, answer, rulings, optimiser)
        return CALCULATORS[name]

    return declare
