"""What a page and one calculator say to each other, whether in a kernel or in the reader's own browser."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

from widgets.kit.answering import Answered, Answerer
from widgets.kit.controls import MAX_PASTE, slug
from widgets.kit.early import showing_early
from widgets.kit.link import read_link, stopped_in
from widgets.kit.own import STORED, Own, is_own
from widgets.kit.starting import Start, start_from
from widgets.kit.text import rich
from wmcore import RuleError
from wmcore.odds import listening
from wmcore.rules import PRINTED, RetiredSwitch

Message = dict[str, Any]
_PROGRESS_STEP = 5


def _texts_in(message: Message) -> dict[str, str]:
    given = message.get("texts")
    return {key: text for key, text in given.items() if isinstance(text, str)} if isinstance(given, dict) else {}


def _attached(name: str, content: bytes) -> Message:
    return {"file": name, "content": b64encode(content).decode()}


class Dialogue:
    """A request is {"number", "texts"}, and its reply has the same number. Nothing here trusts what a page sends."""

    def __init__(self, calculator: Answerer[Any]) -> None:
        self.calculator = calculator
        self._latest: tuple[dict[str, str], Answered] = {}, Answered({})

    def open(self, query: str = "", *, wait_to_be_asked: bool = False) -> tuple[Message, Message]:
        """The spec and the first reply, for a page whose link has this query.

        With `wait_to_be_asked`, a link's inputs are checked but not answered: the reply is marked "unfinished".
        """
        calculator = self.calculator
        texts, dropped = read_link(query, calculator.name, calculator.fields)
        stopped = stopped_in(query, calculator.name)
        in_link = {key: text for key, text in texts.items() if is_own(key)}
        texts = calculator.bearing(texts)
        waits = stopped or (texts and wait_to_be_asked)
        result = calculator.unfinished(texts) if waits else calculator.first_result(texts)
        self._latest = texts, result
        page = {"dropped": dropped, "stopped": stopped, "patient": calculator.optimiser, "inLink": in_link}
        page["retired"] = [switch.name for switch in PRINTED.rows(RetiredSwitch)]
        return calculator.spec | page, result.reply | {"number": 0, "texts": texts}

    def answer(self, request: Message) -> Message:
        texts = self.calculator.bearing(_texts_in(request))
        result = self.calculator.result(texts)
        self._latest = texts, result
        # Another view of this calculator starts from these. A file or a stored table would only swell the reply.
        shown = {key: text for key, text in texts.items() if len(text) <= MAX_PASTE and not key.startswith(STORED)}
        return result.reply | {"number": request.get("number"), "texts": shown}

    def answer_at_length(
        self, request: Message, progress: Callable[[int], None], early: Callable[[Message], None]
    ) -> Message:
        """`progress` hears a percentage at each report, and may raise `Abandoned`. `early` hears any first answer."""

        def listen(done: int, total: int) -> None:
            progress(100 * done // total // _PROGRESS_STEP * _PROGRESS_STEP)

        def show_early(answer: str) -> None:
            early({"number": request.get("number"), "answer": str(rich(answer))})

        with listening(listen), showing_early(show_early):
            progress(0)
            return self.answer(request)

    def hear(self, message: Message) -> Message:
        """Answers a request for a file, or for the inputs that a character gives."""
        if isinstance(wanted := message.get("start"), dict):
            return self._start_from(Own.read(_texts_in(message)), wanted)
        return self._file(message)

    def _file(self, message: Message) -> Message:
        """The message names the texts of its view, which an earlier kernel may have worked out."""
        texts, (latest, result) = self.calculator.bearing(_texts_in(message)), self._latest
        if texts != latest or result.view is None:
            result = self.calculator.result(texts)
        for number, table in enumerate(result.tables):
            if message.get("csv") == number:
                # The byte-order mark tells Excel that this is UTF-8.
                return _attached(f"{slug(table.title)}.csv", table.csv().encode("utf-8-sig"))
        for number, file in enumerate(result.files):
            if message.get("file") == number:
                return _attached(file.name, file.content())
        return {}

    def _start_from(self, own: Own, wanted: Message) -> Message:
        """The reply repeats what was `wanted`, since the page may have asked again meanwhile."""
        weapon, picked = wanted.get("weapon"), wanted.get("picked")
        try:
            [who] = own.characters.values()
            start = start_from(self.calculator.fields, who, own, weapon, picked if isinstance(picked, str) else None)
        except (RuleError, ValueError) as error:
            start = Start({}, str(error) if isinstance(error, RuleError) else "This character cannot be read.")
        return {"start": start._asdict() | {"wanted": wanted}}
