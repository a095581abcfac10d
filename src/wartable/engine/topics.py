"""What a game offers for standing orders: its out-of-turn questions by topic, each with a few plain presets."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wartable.engine.decisions import Decision, Option

Pick = Callable[[Any, Decision[Any]], Option[Any] | None]


@dataclass(frozen=True)
class Preset:
    """`pick` is given the state of a fair copy, and returns None where the preset does not fit.

    At a private question, whether it fits must not depend on a secret: being asked would give that away.
    """

    id: str
    label: str
    pick: Pick


@dataclass(frozen=True)
class Topic:
    id: str
    name: str
    help: str  # one line
    kinds: tuple[str, ...]  # of question
    presets: tuple[Preset, ...] = ()
    side: str | None = None  # if only one is ever asked


def first(state: Any, decision: Decision[Any]) -> Option[Any]:
    """For a question that lists its plainest answer first."""
    return decision.options[0]


def named(*ids: str) -> Pick:
    """The first of these answers that is on offer."""
    return lambda state, decision: next((each for id in ids for each in decision.options if each.id == id), None)


def least(measure: Callable[[Any, Any], Any], kind: type = int) -> Pick:
    """The option whose value, of the given type, measures least in the state. The first wins a tie."""

    def pick(state: Any, decision: Decision[Any]) -> Option[Any] | None:
        options = [each for each in decision.options if isinstance(each.value, kind) and not each.anytime]
        return min(options, key=lambda option: measure(state, option.value), default=None)

    return pick


def by_kind(**picks: Pick) -> Pick:
    return lambda state, decision: picks[decision.kind](state, decision) if decision.kind in picks else None


def either(*picks: Pick) -> Pick:
    return lambda state, decision: next(filter(None, (pick(state, decision) for pick in picks)), None)
