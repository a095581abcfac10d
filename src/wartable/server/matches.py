"""A match is a game with its seats and name, as of one stored version. Nothing changes one: a move makes the next."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from threading import Lock
from typing import Any

from msgspec.structs import replace

from wartable.engine import history
from wartable.engine.acts import undoable
from wartable.engine.game import Game
from wartable.engine.records import Delegation
from wartable.engine.reference import reference
from wartable.engine.registry import spelt
from wartable.engine.showing import show
from wartable.engine.tabletop import Gesture, Preview
from wartable.engine.views import Board, Overlay
from wartable.errors import IllegalAction
from wartable.packs.tables import not_one_of
from wartable.server.messages import Action, Reel, Snapshot, Summary, Thinking
from wartable.server.reels import reel
from wartable.server.refusals import Forbidden, Missing, Stale

HUMAN = "human"
MAX_NAME = 80


@dataclass(frozen=True)
class Viewer:
    """Whose eyes a game is seen through. No seat is a spectator; `discreet` hides the seat's own secrets too."""

    seat: str | None = None
    discreet: bool = False


@dataclass(frozen=True)
class Match:
    """Several threads read one match, so whatever runs a rule does so on a clone of `game`."""

    game: Game
    summary: Summary
    version: int
    staffs: Mapping[str, Delegation] = field(default_factory=dict)  # of the people who have handed something over
    _shown: dict[Viewer, tuple[int, Snapshot]] = field(default_factory=dict, init=False, compare=False)
    _showing: Lock = field(default_factory=Lock, init=False, compare=False)

    @classmethod
    def begin(cls, game: Game, seats: dict[str, str], name: str, staffs: Mapping[str, Delegation] = {}) -> "Match":
        title, scenario = game.title, game.rules.scenario_title[:MAX_NAME]
        summary = Summary(secrets.token_hex(8), title.id, title.title, scenario, name, seats, 0, "", None, None, _now())
        return cls(game, _progress(replace(summary, options=_options(game)), game), 1, _fitting(staffs, game, seats))

    def after(self, game: Game, fell_back: bool = False) -> "Match":
        """A secret answer leaves the summary as it was, clock included: the lobby is a spectator."""
        summary = _progress(self.summary, game)
        if game.revisions[""] != self.game.revisions[""]:
            summary = replace(summary, updated=_now())
        same_act = game.loop.act.number == self.game.loop.act.number
        staffs = {side: Delegation(old.branches, waiting=old.waiting and same_act) for side, old in self.staffs.items()}
        return Match(game, replace(summary, fallbacks=summary.fallbacks + fell_back), self.version + 1, staffs)

    def with_staff(self, side: str, **changes: Any) -> "Match":
        """It changes who is asked, so it is a new revision, though for that side alone."""
        game = self.game.clone()
        game.revisions[side] += 1
        staffs = {**self.staffs, side: replace(self.staffs.get(side, Delegation()), **changes)}
        return Match(game, self.summary, self.version + 1, _fitting(staffs, game, self.summary.seats))

    @property
    def humans(self) -> list[str]:
        return [side for side, player in self.summary.seats.items() if player == HUMAN]

    @property
    def computer_to_play(self) -> bool:
        return self.summary.waiting_on not in (None, *self.humans) or self.staff_to_play

    @property
    def staff_to_play(self) -> bool:
        """The question is a person's, and their staff has yet to answer it or pass it on."""
        staff = self.staffs.get(self.summary.waiting_on or "")
        return staff is not None and not (staff.passed or staff.waiting)

    @property
    def wholly_handed_over(self) -> bool:
        return self.staff_to_play and self.game.branch in self.staffs[self.game.decision.side].branches

    def admit(self, seat: str | None) -> None:
        self.game.check_side(seat and seat[:MAX_NAME], spectator=True)
        if seat not in (None, *self.humans) and not self.game.over:
            raise Forbidden(f"The computer plays {seat}, and its side stays hidden until the game is over")

    def play(self, action: Action) -> "Match":
        if action.do in ("hand_over", "take_back", "carry_on"):
            return self._instruct_staff(action)
        # A page cannot keep up with the computer's play, and a resignation means the same whatever it has just done.
        timeless = action.do == "resign" and self.computer_to_play
        if action.revision != self.game.revisions[action.seat] and not timeless:
            raise Stale
        game = self.game.clone()
        if action.do == "resign":
            game.resign(action.seat)
        elif game.decision.side != action.seat:
            raise IllegalAction(f"It is for {game.decision.side} to decide")
        elif self.staff_to_play:
            raise IllegalAction("Your staff is deciding")
        elif action.do == "answer":
            game.apply(action.answer)
        elif action.do == "instead":
            game.undo()
            if game.loop.act.number != self.game.loop.act.number:
                raise IllegalAction("Nothing is selected")
            game.apply(action.answer)
        else:
            game.undo()
            while action.do == "undo_all" and undoable(game.loop.act, action.seat).answers:
                game.undo()
        return self.after(game)

    def _instruct_staff(self, action: Action) -> "Match":
        """This means the same at any moment, so it is never stale."""
        if self.game.over:
            raise IllegalAction("The game is over")
        if action.do == "carry_on":
            return self.with_staff(action.seat, passed=False, waiting=False)
        known = [branch.id for branch in self.game.rules.branches]
        if action.answer not in known:
            reason = f"The branch {not_one_of(action.answer[:MAX_NAME], known)}"
            raise IllegalAction(reason if known else "This game has no branch to hand to the staff")
        held = self.staffs.get(action.seat, Delegation()).branches
        if action.do == "take_back":
            return self.with_staff(action.seat, branches=tuple(id for id in held if id != action.answer))
        return self.with_staff(action.seat, branches=(*held, action.answer), passed=False, waiting=False)

    def snapshot(self, viewer: Viewer, since: int, thinking: Thinking | None) -> Snapshot:
        """The last one is kept: the reply to an action and the live update want the same at the same time."""
        self.admit(viewer.seat)
        with self._showing:
            if viewer not in self._shown or self._shown[viewer][0] != since:
                self._shown[viewer] = since, self._snapshot(viewer, since)
            return replace(self._shown[viewer][1], thinking=thinking)

    def _snapshot(self, viewer: Viewer, since: int) -> Snapshot:
        game = self.game.clone()
        reader = None if viewer.discreet else viewer.seat
        settled = history.settled(game.loop, reader)
        first = min(since, settled)
        staff = self.staffs.get(viewer.seat or "", Delegation())
        return Snapshot(
            summary=self.summary,
            view=show(game, viewer.seat, viewer.discreet, self.staff_to_play),
            log_from=first,
            log=history.lines(game.loop, reader, first),
            log_settled=settled,
            last_acted=history.last_acted(game.loop, reader, viewer.seat),
            thinking=None,
            secrets=bool(game.rules.redraw(game.state, None, Random(0))),
            handed_over=list(staff.branches),
            staff_waits=staff.waiting,
        )

    def board(self) -> Board:
        ours = {rule.id: rule.provenance for rule in reference(self.game.title).rules if rule.provenance != "printed"}
        rules = self.game.rules
        return replace(rules.board_in(self.game.state), provenances=ours, branches=list(rules.branches))

    def preview(self, seat: str | None, gesture: Gesture) -> Preview:
        self.admit(seat)
        game = self.game.clone()
        asked = None if game.over or game.decision.side != seat else game.decision
        return game.rules.preview(game.state, seat, asked, gesture)

    def overlay(self, lens: str, side: str) -> Overlay:
        game = self.game.clone()
        if lens not in [each.id for each in game.rules.board().lenses] or side not in game.title.sides:
            raise Missing("This game has no such overlay.")
        return game.rules.overlay(game.state, lens, side)

    def replay(self, seat: str | None, since: int) -> Reel:
        self.admit(seat)
        return reel(self.game.clone().loop, seat, since)


def _fitting(staffs: Mapping[str, Delegation], game: Game, seats: dict[str, str]) -> dict[str, Delegation]:
    """Only a person has a staff, and only for some of this game's branches, in their order."""
    fitting = {}
    for side, staff in staffs.items():
        branches = tuple(branch.id for branch in game.rules.branches if branch.id in staff.branches)
        if branches and seats.get(side) == HUMAN:
            fitting[side] = replace(staff, branches=branches)
    return fitting


def _options(game: Game) -> list[str]:
    switches = game.title.options
    return [
        f"{switches[id].label}: {spelt(value)}"
        for id, value in game.loop.setup.options.items()
        if value != switches[id].values[0]
    ]


def _progress(summary: Summary, game: Game) -> Summary:
    position = game.rules.position(game.state, None)
    waiting_on = None if game.over else game.decision.side
    return replace(summary, turn=position.turn, phase=position.phase, waiting_on=waiting_on, result=game.result)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
