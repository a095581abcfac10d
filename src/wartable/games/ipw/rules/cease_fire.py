"""2.0: ending the war by agreement. An offer is a free-form answer to a segment's first question."""

from collections.abc import Callable

from msgspec import Struct

from wartable.board.answers import refuse
from wartable.engine.decisions import Option, Why, ask
from wartable.games.ipw.events.turn import CeaseFireAnswered, CeaseFireOffered
from wartable.games.ipw.rules import victory
from wartable.games.ipw.sides import ENEMY, Side
from wartable.games.ipw.state import State


class Offer(Struct, frozen=True):
    pass


OFFER = Option("cease_fire", "Offer a cease-fire", Offer())
ANSWERS = (Option("refuse", "Fight on", False), Option("accept", "Accept the cease-fire", True))


def offer(state: State, side: Side) -> Callable[[str], Option[Offer] | None]:
    return lambda answer: OFFER if answer == OFFER.id and side not in state.offered else None


def explained(state: State, side: Side, why: Why) -> Why:
    again = f"{side} has already offered a cease-fire in this segment"
    return lambda answer: refuse(again, "2.0-f") if answer == OFFER.id else why(answer)


async def propose(state: State, side: Side) -> None:
    state.offered += (side,)
    state.tell(CeaseFireOffered("2.0-f", side))
    accepted = await ask(ENEMY[side], "cease_fire", "2.0-f", f"{side} offers a cease-fire", lambda: list(ANSWERS))
    state.tell(CeaseFireAnswered("2.0-f", ENEMY[side], accepted))
    if accepted:
        state.finish("2.0-f", victory.verdict(state, "A cease-fire was agreed."))
