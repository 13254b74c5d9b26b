"""The errors that the engine raises on purpose. Their messages are written for readers."""


class RuleError(ValueError):
    """Input that the rules forbid. `about` names the argument at fault, where there is one."""

    def __init__(self, message: str, about: str | None = None) -> None:
        super().__init__(message)
        self.about = about


class LimitError(RuleError):
    """A question that is legal, but past a stated limit of size or work."""


class DiceError(RuleError):
    """Text that is not dice. `position` counts characters from 1."""

    def __init__(self, problem: str, position: int = 1) -> None:
        super().__init__(f"At character {position}: {problem}")
        self.problem = problem
        self.position = position

    def __reduce__(self) -> tuple[type, tuple[str, int]]:
        return type(self), (self.problem, self.position)
