"""Dice that are typed in by hand: what a roll asks of people, and the rolls that are made for them."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine import orders
from wartable.engine.acts import CHOSEN, Answer
from wartable.engine.decisions import CHANCE, Option
from wartable.engine.events import NO_RULE
from wartable.engine.game import Game
from wartable.engine.views import Odds, Risk
from wartable.engine.views.tabletop import Forecast
from wartable.errors import IllegalAction

LOOK_BACK = 3  # answers, for the one whose odds were shown


class Face(Struct, frozen=True):
    id: str
    label: str
    chance: float


class Stake(Struct, frozen=True):
    """The odds of the choice that has brought a roll about."""

    label: str
    odds: Odds | None
    forecast: Forecast | None
    risks: list[Risk]


class Roll(Struct, frozen=True):
    """A die or a draw that is waited for. Anybody may see it."""

    text: str
    rule: str
    die: bool  # or else a draw
    faces: list[Face]
    thrown: list[str]  # just before it, and not yet in the log
    stake: Stake | None  # unless the position's battle has the odds


def is_due(game: Game) -> bool:
    return not game.over and game.decision.side == CHANCE


def _is_die(game: Game) -> bool:
    decision = game.decision
    return set(decision.weights) == {1} and all(option.id.isdecimal() for option in decision.options)


def asked(game: Game, in_battle: bool) -> Roll:
    decision, act = game.decision, game.loop.act
    total = sum(decision.weights)
    faces = [Face(each.id, each.label, n / total) for each, n in zip(decision.options, decision.weights, strict=True)]
    told = max(
        (n + 1 for n, event in enumerate(act.events) if event.rule != NO_RULE and event.seen_by(None)), default=0
    )
    untold = [each for each in act.answers if each.told >= told]
    thrown = [each.option.label for each in untold if each.side == CHANCE and each.option and not each.private]
    return Roll(decision.prompt, decision.rule, _is_die(game), faces, thrown, None if in_battle else _stake(game))


def _stake(game: Game) -> Stake | None:
    """As a spectator would have weighed it, so it tells no secret. Nor may it tell that a standing order was asked."""
    act = game.loop.act
    given = ((n, each) for n, each in enumerate(act.answers) if each.by in (*CHOSEN, "only"))
    chosen = [n for n, each in given if each.side != CHANCE and not each.private]
    for n in reversed(chosen[-LOOK_BACK:]):
        if stake := _weighed(game, act.answers[:n], act.answers[n].id):
            return stake
    return None


def _weighed(game: Game, before: list[Answer], id: str) -> Stake | None:
    then = Game(game.loop.at(game.loop.act, before), game.revisions).fair_copy(None, 0)
    decision = then.decision
    if not (option := decision.find(id)):
        return None
    prompt = then.rules.prompt(then.state, replace(decision, _options=[option]) if decision.candidates else decision)
    choice = next((each for each in prompt.choices if each.id == option.id), None)
    if not choice or not (choice.odds or choice.forecast or choice.risks):
        return None
    return Stake(choice.label, choice.odds, choice.forecast, [prompt.risks[n] for n in choice.risks])


def typed(game: Game, answer: str) -> Option[object]:
    """The face that somebody has typed, or IllegalAction with those that there are."""
    decision = game.decision
    if option := decision.find(answer.strip()):
        return option
    first, last = decision.options[0], decision.options[-1]
    known = f"This die shows {first} to {last}" if _is_die(game) else "Choose one of those that can be drawn"
    raise IllegalAction(f"{known}, not {answer[:60]!r}", decision.rule)


def roll(game: Game) -> None:
    """Make the roll that is due from the seed. It adds no revision: that there was one may be a secret."""
    game.play(game.decision, game.loop.roll(game.decision), "seed")
    if game.orders:
        orders.follow(game)
