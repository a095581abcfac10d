"""A game of Next War: Taiwan."""

import statistics
from typing import Any, Self

from outcomes.outcome import Outcome
from wartable.engine import history
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.games.taiwan.events.combat import Attacked
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.events.turn import InitiativeSettled, News
from wartable.games.taiwan.places import INSHORE, LAST_AREA, PENGHU
from wartable.games.taiwan.sides import ALLIES, PRC


class Taiwan(Outcome):
    SIDES = PRC, ALLIES
    SCENARIOS = ("kaohsiung", "taichung", "taipei", "red-dragon")
    GAMES, PAIRS = 60, 10
    TRAVELS = (
        ("paradrop", "Units dropped"),
        ("airmobile", "Units moved by helicopter"),
        ("air_transport", "Units flown by air transport"),
        ("sea_transport", "Units sent by sea transport"),
        ("rebase", "Helicopters rebased"),
    )
    NEWS = (
        ("landed", "Units landed on a beach or land area"),
        ("assaulting", "Units sent against a defended beach"),
        ("unloaded", "Units unloaded from an AMPH"),
        ("beachhead", "Beachheads placed"),
        ("beachhead_overrun", "Beachheads overrun"),
        ("marker_placed", "Clearing markers drawn"),
        ("interdicted", "Units held back by interdiction"),
        ("converted", "AMPHs converted"),
        ("restored", "Steps replaced"),
        ("rebuilt", "Steps replaced"),
        ("eliminated", "Units lost"),
        ("sunk", "Ships lost"),
    )

    def watch(self, game: Game, answer: Option[Any]) -> None:
        state, side = game.state, game.decision.side
        if answer.id.startswith("air:"):
            self.uses["Air points in support", side] += answer.value.air
            for piece in answer.value.pieces:
                self.uses[f"{state.kit.units[piece].kind.capitalize()}s in support", side] += 1
        elif answer.id.startswith("go:"):
            self.uses["Air points as escort", side] += answer.value
        elif game.decision.kind == "attack":
            self._survey(state)

    def _survey(self, state: Any) -> None:
        kit = state.kit
        facts = {
            "The PRC has troops on the island": bool(state.held_by(PRC)),
            "The PRC takes a port": any(state.owner(hex) == PRC for hex in kit.island.ports),
            "The PRC takes Penghu": not kit.aims and state.owner(PENGHU) == PRC,
            "The Allies win the inshore box": state.owner(INSHORE) == ALLIES,
            "US Marines reach the island": any(
                "usmc" in kit.units[unit].traits and state.at[unit] > LAST_AREA for unit in kit.ground[ALLIES]
            ),
        }
        self.facts.update(fact for fact, true in facts.items() if true)

    def close(self, game: Game) -> None:
        state, scores = game.state, game.result.scores
        self.margin = scores[PRC] - scores[ALLIES]
        self._survey(state)
        if state.turn < state.kit.terms.turns:
            self.facts.add("It ends in an automatic victory")
        for event in history.events_since(game.loop.act, 0, 0):
            self._count(state.kit, event)

    def _count(self, kit: Any, event: Any) -> None:
        if isinstance(event, Attacked):
            self.uses["Attacks", event.side] += 1
        elif isinstance(event, InitiativeSettled) and event.side:
            self.uses["Turns with the initiative", event.side] += 1
        elif isinstance(event, Travelled) and (system := dict(self.TRAVELS).get(event.way)):
            self.uses[system, kit.units[event.units[0]].side] += len(event.units)
        elif isinstance(event, News) and (system := dict(self.NEWS).get(event.what)):
            self.uses[system, event.side] += max(1, len(event.units))
            if event.what in ("landed", "unloaded") and event.side == PRC and event.place > LAST_AREA:
                self.facts.add("The PRC gets ashore from its AMPHs")

    @classmethod
    def summary(cls, games: list[Self]) -> list[tuple[str, str]]:
        margins = sorted(game.margin for game in games)
        return [("The PRC's median margin", f"{statistics.median(margins):g}, from {margins[0]} to {margins[-1]}")]
