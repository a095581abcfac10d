"""Standing orders: how a side wants its out-of-turn questions answered while it is away."""

import logging
import time
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from wartable.engine import dice
from wartable.engine.acts import Source
from wartable.engine.decisions import CHANCE, Option
from wartable.engine.rules import Player
from wartable.engine.topics import Topic
from wartable.errors import IllegalAction
from wartable.packs.words import not_one_of

if TYPE_CHECKING:
    from wartable.engine.game import Game

log = logging.getLogger("wartable")

ASK, STAFF = "ask", "staff"
STAFF_SECONDS = 10.0  # for all the answers that follow one move; after that the question is put to the player
MOST_IN_A_ROW = 2_000

Until = Literal["changed", "turn"]

# It runs one decision of the staff's, given the seconds that are left. A server sets one that can cut it short.
Timer = Callable[[Callable[[], Option[Any]], float], Option[Any]]
timer: ContextVar[Timer] = ContextVar("timer", default=lambda choose, seconds: choose())


class Order(Struct, frozen=True, omit_defaults=True):
    choice: str  # a preset's id, or STAFF
    last_turn: int | None = None


Orders = Mapping[str, Mapping[str, Order]]  # by side and topic. Clones share one, so it is replaced and never changed


class OrderChoice(Struct, frozen=True):
    id: str
    label: str


class OrderEntry(Struct, frozen=True):
    """One topic as its side sees it."""

    topic: str
    name: str
    help: str
    choices: list[OrderChoice]
    chosen: str
    until: Until
    lapses: str  # when it does, or when the last one did, in words
    asked: bool  # the side's present question is of this topic
    note: str  # why the order has not answered it


def topic_of(game: "Game") -> Topic | None:
    """That of the game's question, if it is put out of turn."""
    decision, rules = game.loop.decision, game.rules
    if decision is None or decision.side == CHANCE or decision.side == rules.phasing(game.state):
        return None
    return next((topic for topic in rules.topics if decision.kind in topic.kinds), None)


def topics_for(game: "Game", side: str) -> list[Topic]:
    return [topic for topic in game.rules.topics if topic.side in (None, side)]


def _choices(topic: Topic) -> dict[str, str]:
    return {ASK: "Ask me", **{preset.id: preset.label for preset in topic.presets}, STAFF: "Let the staff decide"}


def _in_force(game: "Game", side: str, topic: Topic) -> Order | None:
    order = game.orders.get(side, {}).get(topic.id)
    if order is None or order.choice not in _choices(topic):
        return None
    return order if order.last_turn is None or game.rules.progress(game.state)[0] <= order.last_turn else None


def sheet(game: "Game", side: str) -> list[OrderEntry]:
    """A side's orders, for its eyes only."""
    game.check_side(side)
    asked = topic_of(game) if not game.over and game.decision.side == side else None
    entries = []
    for topic in topics_for(game, side):
        order = _in_force(game, side, topic) or Order(ASK)
        choices = [OrderChoice(id, label) for id, label in _choices(topic).items()]
        until: Until = "changed" if order.last_turn is None else "turn"
        lapses, note = _lapses(game, side, topic), ""
        if topic is asked and order.choice != ASK:
            note = f"Your order, “{_choices(topic)[order.choice]}”, does not settle this question."
        entries.append(
            OrderEntry(topic.id, topic.name, topic.help, choices, order.choice, until, lapses, topic is asked, note)
        )
    return entries


def _lapses(game: "Game", side: str, topic: Topic) -> str:
    order = game.orders.get(side, {}).get(topic.id)
    if order is None or order.last_turn is None or order.choice not in _choices(topic):
        return ""
    when = f"at the end of turn {order.last_turn}" if order.last_turn else "with the start of the first turn"
    return f"Lapses {when}" if _in_force(game, side, topic) else f"“{_choices(topic)[order.choice]}” lapsed {when}"


def given(game: "Game", side: str, topic: str, choice: str, until: str) -> Orders:
    """The game's orders with one changed."""
    topics = {each.id: each for each in topics_for(game, side)}
    if topic not in topics:
        reason = f"The order's topic {not_one_of(str(topic)[:60], topics)}"
        raise IllegalAction(reason if topics else "This game has no standing orders")
    if choice not in (choices := _choices(topics[topic])):
        raise IllegalAction(f"The order {not_one_of(str(choice)[:60], choices)}")
    if until not in ("changed", "turn"):
        raise IllegalAction(f"An order lasts until 'changed' or for this 'turn', not {until!r:.60}")
    own = {id: order for id, order in game.orders.get(side, {}).items() if id != topic}
    if choice != ASK:
        own[topic] = Order(choice, game.rules.progress(game.state)[0] if until == "turn" else None)
    return {each: orders for each, orders in {**game.orders, side: own}.items() if orders}


def follow(game: "Game") -> bool:
    """Answer by order until a question needs somebody, and say whether any was answered.

    An order that fails leaves its question to its owner: it must not stop the move that raised the question.
    """
    staffs: dict[str, Player] = {}
    deadline = time.monotonic() + STAFF_SECONDS
    for answered in range(MOST_IN_A_ROW):
        topic = topic_of(game) if game.loop.decision and game.decision.side in game.orders else None
        order = topic and _in_force(game, game.decision.side, topic)
        if not topic or not order or (order.choice == STAFF and time.monotonic() > deadline):
            return answered > 0
        try:
            option = _pick(game, topic, order, staffs, deadline)
            if option is None:
                return answered > 0
            by: Source = "staff" if order.choice == STAFF else "order"
            game.play(game.decision, game.decision.accept(option.id), by)
        except Exception as error:  # its text may quote a secret
            log.error("A standing order for %s failed in %s: %s", topic.id, game.title.id, type(error).__name__)
            return answered > 0
    return True


def _pick(game: "Game", topic: Topic, order: Order, staffs: dict[str, Player], deadline: float) -> Option[Any] | None:
    side = game.decision.side
    seed = dice.aside(game.loop.seed, f"orders/{side}/{game.revisions[side]}")
    fair = game.fair_copy(side, seed)
    if order.choice != STAFF:
        return next(each for each in topic.presets if each.id == order.choice).pick(fair.state, fair.decision)
    if side not in staffs:
        staffs[side] = game.title.staff(seed)
    return timer.get()(lambda: staffs[side].choose(fair), deadline - time.monotonic())
