"""A match is a game with its seats and name, as of one stored version. Nothing changes one: a move makes the next."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Lock
from typing import Any

from msgspec.structs import replace

from wartable.engine import rolling
from wartable.engine.game import Game
from wartable.engine.records import Delegation
from wartable.engine.registry import spelt
from wartable.engine.showing import Positions
from wartable.engine.views import View
from wartable.errors import IllegalAction
from wartable.server import rollers
from wartable.server.company import HUMAN, ID_LENGTH, Call, Chat, Company
from wartable.server.messages import Summary
from wartable.server.refusals import Stale

MAX_NAME = 80


@dataclass
class Views:
    """Those built so far of one game, by seat and discretion. The rules run on the game itself only under the lock."""

    lock: Lock = field(default_factory=Lock)
    built: dict[tuple[str | None, bool], View] = field(default_factory=dict)
    positions: Positions = field(default_factory=dict)
    digests: dict[int, bytes] = field(default_factory=dict)  # of those positions, by identity: viewers may share one
    roll: rolling.Roll | None = None  # that is due, once a view has been built


@dataclass(frozen=True)
class Match:
    """Several threads read one match, so whatever runs a rule does so on a clone of `game`, or under `views.lock`."""

    game: Game
    summary: Summary
    version: int
    staffs: Mapping[str, Delegation] = field(default_factory=dict)  # of the people who have handed something over
    company: Company = field(default_factory=Company)
    chat: Chat = ()
    views: Views = field(default_factory=Views, compare=False)

    @classmethod
    def begin(cls, game: Game, seats: dict[str, str], name: str, staffs: Mapping[str, Delegation] = {}) -> "Match":
        rollers.announce(game)
        rollers.settle(game, seats, Company())
        title, scenario, id = game.title, game.rules.scenario_title[:MAX_NAME], secrets.token_hex(ID_LENGTH // 2)
        summary = Summary(id, title.id, title.title, scenario, name, seats, 0, "", None, None, now())
        summary = _progress(replace(summary, options=_options(game)), game)
        return cls(game, summary, 1, _fitting(staffs, game, seats))._calling()

    def after(self, game: Game, fell_back: bool = False) -> "Match":
        """A secret answer leaves the summary, its clock and any proposal as they were: a spectator sees all three."""
        rollers.settle(game, self.summary.seats, self.company)
        summary, company = _progress(self.summary, game), self.company
        if game.revisions[""] != self.game.revisions[""]:
            summary = replace(summary, updated=now())
            company = replace(company, proposal=None) if company.proposal else company
        if summary.waiting_on != self.summary.waiting_on:
            company = company.waiting_from(now())
        same_act = game.loop.act.number == self.game.loop.act.number
        staffs = {
            side: Delegation(old.branches, waiting=old.waiting and same_act, finishing=old.finishing)
            for side, old in self.staffs.items()
        }
        staffs = _fitting(staffs, game, summary.seats)
        summary = replace(summary, fallbacks=summary.fallbacks + fell_back)
        views = Views()
        if game.state == self.game.state:  # as after a selection
            views = Views(positions=self.views.positions, digests=self.views.digests)
        return Match(game, summary, self.version + 1, staffs, company, self.chat, views)._calling()

    def with_staff(self, side: str, **changes: Any) -> "Match":
        """It changes who is asked, so it is a new revision, though for that side alone."""
        game = self.game.clone()
        game.revisions[side] += 1
        staffs = {**self.staffs, side: replace(self.staffs.get(side, Delegation()), **changes)}
        staffs = _fitting(staffs, game, self.summary.seats)
        return Match(game, self.summary, self.version + 1, staffs, self.company, self.chat)._calling()

    def with_company(self, company: Company, chat: Chat | None = None) -> "Match":
        chat = self.chat if chat is None else chat
        return Match(self.game, self.summary, self.version + 1, self.staffs, company, chat, self.views)._calling()

    def with_play_of(self, base: "Match", moved: "Match") -> "Match":
        """The computer has thought from `base`. Chat or a new link in the meantime does not waste its moves."""
        if self.version == base.version:
            return moved
        if self.game.revisions != base.game.revisions:
            raise Stale
        lapsed = moved.game.revisions[""] != base.game.revisions[""]
        company = replace(self.company, proposal=None) if lapsed else self.company
        if moved.summary.waiting_on != self.summary.waiting_on:
            company = company.waiting_from(now())
        return Match(moved.game, moved.summary, self.version + 1, moved.staffs, company, self.chat)._calling()

    def _calling(self) -> "Match":
        """A staff's work within its own side's turn is no handover."""
        call, side = self.company.call, self.summary.waiting_on
        if self.company.proposal:
            side = self.opponent(self.company.proposal.side)
        elif side not in self.humans or (self.staff_to_play and (call and call.side) != side):
            side = None
        if (call and call.side) == side:
            return self
        company = replace(self.company, call=Call(side, self.version) if side else None)
        return Match(self.game, self.summary, self.version, self.staffs, company, self.chat, self.views)

    def opponent(self, side: str) -> str:
        return next(other for other in self.summary.seats if other != side)

    def check_asked(self, side: str) -> None:
        if rolling.is_due(self.game):
            raise IllegalAction(f"A die is about to be rolled, by {self.summary.waiting_on}", self.game.decision.rule)
        if self.game.decision.side != side:
            raise IllegalAction(f"It is for {self.game.decision.side} to decide")
        if self.staff_to_play:
            raise IllegalAction("Your staff is deciding")

    @property
    def humans(self) -> list[str]:
        return [side for side, player in self.summary.seats.items() if player == HUMAN]

    @property
    def everybody(self) -> tuple[str, ...]:
        """The viewers, with "" for a spectator."""
        return ("", *self.summary.seats)

    @property
    def computer_to_play(self) -> bool:
        return self.summary.waiting_on not in (None, *self.humans) or self.staff_to_play

    @property
    def staff_to_play(self) -> bool:
        """The question is a person's, and their staff has yet to answer it or pass it on."""
        staff = self.staffs.get(self.summary.waiting_on or "")
        return staff is not None and not (staff.passed or staff.waiting or rolling.is_due(self.game))

    @property
    def wholly_handed_over(self) -> bool:
        staff = self.staffs[self.game.decision.side] if self.staff_to_play else Delegation()
        return bool(staff.finishing) or self.game.branch in staff.branches


def _fitting(staffs: Mapping[str, Delegation], game: Game, seats: dict[str, str]) -> dict[str, Delegation]:
    """Only a person has a staff, and only for some of this game's branches, in their order, or the present phase."""
    fitting = {}
    for side, staff in staffs.items():
        branches = tuple(branch.id for branch in game.rules.branches if branch.id in staff.branches)
        finishing = staff.finishing if staff.finishing and staff.finishing == rollers.phase_of(game) else ""
        if (branches or finishing) and seats.get(side) == HUMAN:
            fitting[side] = replace(staff, branches=branches, finishing=finishing)
    return fitting


def _options(game: Game) -> list[str]:
    switches = game.title.options
    return [
        f"{switches[id].label}: {spelt(value)}"
        for id, value in game.loop.setup.options.items()
        if value != switches[id].values[0]
    ]


def _progress(summary: Summary, game: Game) -> Summary:
    turn, phase = game.rules.progress(game.state)
    waiting_on = None if game.over else game.decision.side
    if rolling.is_due(game):
        waiting_on = rollers.roller(game, summary.seats)
    return replace(summary, turn=turn, phase=phase, waiting_on=waiting_on, result=game.result)


def now() -> str:
    return stamp(datetime.now(UTC))


def stamp(time: datetime) -> str:
    """Two of these compare as their times do."""
    return time.isoformat(timespec="milliseconds")
