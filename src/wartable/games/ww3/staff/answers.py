"""The staff's answer to each kind of question."""

from collections.abc import Iterator
from typing import Any

from wartable.ai.temperament import tempered
from wartable.board.plane import length
from wartable.engine.decisions import Decision, Option
from wartable.engine.game import Game
from wartable.games.ww3.rules import links, marches, muster
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.staff import deploying, gunnery, moves, sky
from wartable.games.ww3.staff.army import army_for
from wartable.games.ww3.staff.marching import Marching
from wartable.games.ww3.staff.outlook import Outlook
from wartable.games.ww3.staff.situation import Situation
from wartable.games.ww3.staff.tactics import Tactics
from wartable.games.ww3.staff.weights import Weights
from wartable.games.ww3.state import Stand, State

TEMPER = {"caution": 0.15, "pull": 0.15, "prospect": 0.1}
DECLINING = {
    "deploy": "end",
    "march": "end",
    "route": "stay",
    "air": "end",
    "raid": "end",
    "mission": "rest",
    "order": "end",
    "option": "rest",
    "shot": "finish",
    "move": "stay",
}


class Turn:
    """What has been worked out in this turn. It only saves time: a new one can take over at any question."""

    def __init__(self, state: State, side: int, weights: Weights) -> None:
        self.situation = Situation(state, side, weights)
        self.tactics = Tactics(self.situation)
        self.marching = Marching(self.situation, self.tactics)
        self.deploying = deploying.Deploying(self.situation)
        self.meant: tuple[Stand, str] | None = None  # the stand that was picked, and what for

    def answers(self, decision: Decision[Any]) -> Iterator[str]:
        """The best first."""
        state = self.situation.state
        for answer in self._plain_answers(decision):
            if decision.kind in ("option", "shot") and answer.startswith("fire:"):
                target = state.stands[state.index.numbers[answer.split(":")[1]]]
                if (facing := moves.guarded_facing(self.situation, decision.about, target)) is not None:
                    yield f"{answer}@{facing}"
            yield answer

    def _plain_answers(self, decision: Decision[Any]) -> Iterator[str]:
        situation, state, kind, about = self.situation, self.situation.state, decision.kind, decision.about
        meant, self.meant = self.meant, None
        if meant and kind in ("route", "mission", "option") and meant[0] == about:
            yield meant[1]
        if kind == "deploy":
            yield from self.deploying.changes()
        elif kind == "march" and (march := self.marching.next()):
            yield self._pick(march.stands[0], marches.option(state, march).id)
        elif kind in ("air", "raid") and (flown := (sky.next_patrol if kind == "air" else sky.next_raid)(situation)):
            yield self._pick(flown[0], flown[1].answer)
        elif kind == "order" and (found := self.tactics.next()):
            stand, deed = found
            yield self._pick(stand, deed.answer) if state.acting in (None, state.units[stand.n].group) else "done"
        elif kind == "route" and about.place == "table" and state.make(about).kind != "helicopter":
            if best := self.marching.best(links.usual_link(state, about)):
                yield marches.option(state, best[1]).id
        elif kind == "mission" and (
            mission := (sky.patrol if state.phase == "air" else sky.best_raid)(situation, about)
        ):
            yield mission.answer
        elif kind == "option" and not state.command(about).broken and (best_deed := self.tactics.deed(about)):
            yield best_deed.answer
        elif kind == "shot":
            yield from self._shots(decision)
        elif kind == "move" and (move := moves.best_move(situation, about[0], about[1], fired=True)) and move.worth > 0:
            yield move.answer
        elif kind == "hq":
            yield max(decision.options, key=lambda option: self._as_hq(option.value)).id

    def _pick(self, stand: Stand, answer: str) -> str:
        self.meant = stand, answer
        return f"unit:{self.situation.state.units[stand.n].id}"

    def _shots(self, decision: Decision[Any]) -> Iterator[str]:
        state, stakes = self.situation.state, self.situation.stakes
        aims = [(option.value.aim, option.id) for option in decision.options if option.value]
        shots = [(gunnery.worth(stakes, aim.shooter, aim.target, gunnery.exchange(state, aim)), id) for aim, id in aims]
        yield from (id for worth, id in sorted(shots, reverse=True) if worth > 0)

    def _as_hq(self, stand: Stand) -> float:
        """Among the rest of its group, able to keep up with them, and out of danger."""
        state = self.situation.state
        if not (at := state.point_of(stand)):
            return 0
        others = [s for s in state.members(state.units[stand.n].group) if s.place == "table"]
        spread = sum(length(at, other.at) * self.situation.keenness(other) for other in others) / max(1, len(others))
        danger = Outlook(self.situation.stakes, stand, at).at(at, False).danger if stand.place == "table" else 1
        return (state.make(stand).kind == "vehicle") * 2 - spread / 500 - danger


class Staff:
    def __init__(self, seed: int, weights: Weights | None = None, temper: bool = True) -> None:
        self._seed, self._weights, self._spreads = seed, weights or Weights(), TEMPER if temper else {}
        self._turn: Turn | None = None

    def choose(self, game: Game) -> Option[Any]:
        """With nothing better it declines, or takes the first option: the best reply or retreat is listed first."""
        decision = game.decision
        found = (decision.find(answer) for answer in self._answers(game.state, decision))
        return next(filter(None, found), None) or decision.options[0]

    def _answers(self, state: State, decision: Decision[Any]) -> Iterator[str]:
        side, kind = NAMES.index(decision.side), decision.kind
        if kind == "muster":
            yield muster.army_answer(army_for(state.kit.armoury, muster.terms(state.kit, side), 2 * self._seed + side))
        elif kind == "edge":
            yield deploying.better_edge(state, side)
        elif kind == "first":
            yield f"first:{NAMES[1 - side if state.kit.terms.defender == side else side]}"
        elif kind == "hq" or kind in DECLINING:
            if not (self._turn and self._turn.situation.side == side and self._turn.situation.follow(state)):
                weights = tempered(self._weights, decision.side, self._seed, **self._spreads)
                self._turn = Turn(state, side, weights)
            yield from self._turn.answers(decision)
        if kind in DECLINING:
            yield DECLINING[kind]
