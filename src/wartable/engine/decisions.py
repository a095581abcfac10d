"""The questions that rules await: a side's choice, or a die."""

from collections.abc import Callable, Generator, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from wartable.errors import IllegalAction

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

Why = Callable[[str], IllegalAction | None]

CHANCE = "chance"


class Option(Struct, Generic[T_co], frozen=True, gc=False):
    """One answer. `str(option)` is its stable id, and `value` is what the rule that asked gets back."""

    id: str
    label: str
    value: T_co
    anytime: bool = False  # an "at any time" action: listed last, it never causes a question by itself
    secret: bool = False  # a private answer to a question that is otherwise open

    def __str__(self) -> str:
        return self.id


END: Option[None] = Option("end", "End the phase", None)


class Decision(Struct, Generic[T], eq=False):
    """A question for one side, and the only source of legality. `ask` explains the fields."""

    side: str
    kind: str
    rule: str
    prompt: str
    _list: Callable[[], list[Option[T]]]
    why: Why | None
    free_form: Callable[[str], Option[T] | None] | None
    about: Any
    private: bool
    confirm: bool
    skipped: str
    candidates: bool
    weights: Sequence[int] = ()  # of chance's options
    _options: list[Option[T]] | None = None
    _found: Option[T] | None = None

    def __await__(self) -> Generator[Any, Any, T]:
        value: T = yield self
        return value

    def __repr__(self) -> str:
        return f"<Decision for {self.side}: {self.prompt} ({self.rule})>"

    @property
    def options(self) -> list[Option[T]]:
        if self._options is None:
            self._options = self._list()
        return self._options

    def adopt_options(self, twin: "Decision[T]") -> None:
        """Those that the same question has listed in the game from which this one was cloned."""
        if not self.candidates and twin._options is not None:
            self._options = twin._options.copy()

    def only_option(self) -> Option[T] | None:
        """The answer, if there is no choice to make and no secret would be lost by not asking."""
        if self.candidates:
            return None
        if (options := self._options) is None:
            options = self._options = self._list()
        if not options:
            raise AssertionError(f"{self!r} has no options")
        if self.confirm or self.private or (len(options) > 1 and not options[1].anytime):
            return None
        return options[0]

    def find(self, id: str) -> Option[T] | None:
        for option in self._options or () if self.candidates else self.options:
            if option.id == id:
                return option
        return self.free_form(id) if self.free_form else None

    def accept(self, answer: object) -> Option[T]:
        """The option that an answer names, or IllegalAction with the reason and the rule."""
        if self._found is answer and self._found is not None:
            return self._found
        for option in self._options or ():
            if option is answer:
                return option
        id = str(answer).strip()
        if found := self.find(id):
            self._found = found
            return found
        refusal = self.why(id) if self.why else None
        raise refusal or IllegalAction(f"{id[:60]!r} is not an answer to: {self.prompt}", self.rule)


def ask(
    side: str,
    kind: str,
    rule: str,
    prompt: str,
    options: Callable[[], list[Option[T]]],
    why: Why | None = None,
    *,
    free_form: Callable[[str], Option[T] | None] | None = None,
    about: Any = None,
    private: bool = False,
    confirm: bool = False,
    skipped: str = "",
    candidates: bool = False,
) -> Decision[T]:
    """A rule awaits this for the value of the option that a side chooses.

    `options` lists the answers; cloning never calls it. `why` explains a refused answer, and `free_form` reads
    an answer that is legal without being listed. `about` tells the view and the computer what is at issue.
    A question with one option answers itself, logging the reason given as `skipped`, unless it is to `confirm`
    or is `private`: its options or its answer are a secret. Where the options are mere `candidates`, `free_form`
    reads every answer, the question is always put, and they are listed only for somebody who wants them.
    """
    return Decision(side, kind, rule, prompt, options, why, free_form, about, private, confirm, skipped, candidates)


def draw(outcomes: Sequence[tuple[Option[T], int]], rule: str, prompt: str, *, secret: bool = False) -> Decision[T]:
    """Chance picks one outcome by whole-number weight. The event that reports a secret one says who may see it."""
    options, weights = zip(*outcomes, strict=True)
    return _chance(list(options), weights, rule, prompt, secret)


def roll(faces: int, rule: str, prompt: str, *, secret: bool = False, lowest: int = 1) -> Decision[int]:
    return _chance(_die(faces, lowest), (1,) * faces, rule, prompt, secret)


def _chance(options: list[Option[T]], weights: Sequence[int], rule: str, prompt: str, secret: bool) -> Decision[T]:
    return Decision(CHANCE, CHANCE, rule, prompt, options.copy, None, None, None, secret, False, "", False, weights)


@cache
def _die(faces: int, lowest: int) -> list[Option[int]]:
    return [Option(str(face), str(face), face) for face in range(lowest, lowest + faces)]
