"""A match as one viewer may see it."""

import hashlib
from dataclasses import dataclass
from random import Random

from msgspec.json import encode
from msgspec.structs import replace

from wartable.ai.fortunes import Fortune, fortunes
from wartable.engine import beginnings, history, orders, rolling, trust
from wartable.engine.game import Game
from wartable.engine.hints import first_hints
from wartable.engine.records import Delegation
from wartable.engine.reference import reference
from wartable.engine.showing import show
from wartable.engine.views import Board, Overlay, Undo, View
from wartable.engine.views.tabletop import Gesture, Preview
from wartable.server import rollers
from wartable.server.company import Proposed
from wartable.server.deltas import UNTAGGED
from wartable.server.matches import Match
from wartable.server.messages import Dice, Proposal, Reel, Snapshot, Thinking
from wartable.server.patience import claim_from
from wartable.server.reels import reel
from wartable.server.refusals import Forbidden, Missing


@dataclass(frozen=True)
class Viewer:
    """Whose eyes a game is seen through. No seat is a spectator; `discreet` hides the seat's own secrets too."""

    seat: str | None = None
    discreet: bool = False
    held: tuple[str, ...] = ()  # the sides that the asker plays: once a game is over, `seat` may be another


def edition(match: Match, viewer: Viewer) -> int:
    """It rises with every change that the viewer can see, and with no other."""
    own = viewer.seat if viewer.seat in viewer.held else next(iter(viewer.held), None)
    return match.game.revisions[viewer.seat or ""] + match.company.editions.get(own or "", 0)


def snapshot(
    match: Match, viewer: Viewer, since: int, thinking: Thinking | None, worded: history.Worded | None = None
) -> Snapshot:
    game, company, seat = match.game, match.company, viewer.seat
    reader = None if viewer.discreet else seat
    own = seat if seat in viewer.held else None
    staff = match.staffs.get(own or "", Delegation())
    built = match.views.built
    with match.views.lock:
        if (seat, viewer.discreet) not in built:
            built[seat, viewer.discreet] = _view(match, viewer)
        settled = history.settled(game.loop, reader)
        first = min(since, settled)
        shown = Snapshot(
            summary=match.summary,
            view=built[seat, viewer.discreet],
            log_from=first,
            log=history.lines(game.loop, reader, first, worded),
            log_settled=settled,
            last_acted=history.last_acted(game.loop, reader, seat),
            thinking=thinking,
            secrets=has_secrets(game),
            handed_over=list(staff.branches),
            staff_waits=staff.waiting,
            finishing=bool(staff.finishing),
            held=list(viewer.held),
            apart=company.apart,
            players=company.players(match.summary.seats),
            chat=list(match.chat) if viewer.held else [],
            proposal=_proposal(company.proposal, reader) if company.proposal else None,
            orders=orders.sheet(game, own) if own else [],
            address=company.seat(own).address if own else "",
            claim_from=claim_from(match, own) if own else None,
            move_by=claim_from(match, match.opponent(own)) if own else None,
            seal=trust.seal(game),
            edition=edition(match, viewer),
            tag="",
            roll=match.views.roll,
            rolling=rollers.rolled_for(game, company, own) if own else "nothing",
        )
    shown.tag = _tag(shown, match.views.digests)
    return shown


def _view(match: Match, viewer: Viewer) -> View:
    """A roll is no side's question, but the board waits for the person who is to type it in."""
    view = show(match.game, viewer.seat, viewer.discreet, match.staff_to_play, match.views.positions)
    if not rolling.is_due(match.game):
        return view
    match.views.roll = match.views.roll or rolling.asked(match.game, view.position.battle is not None)
    undo = Undo(0, "Nothing to undo: a die is about to be rolled.")
    return replace(view, waiting_on=match.summary.waiting_on, undo=undo)


def _proposal(proposed: Proposed, reader: str | None) -> Proposal:
    return Proposal(proposed.number, proposed.side, proposed.amendment.kind, proposed.words[reader or ""])


def _tag(shown: Snapshot, digests: dict[int, bytes]) -> str:
    """A hash of what the viewer is sent, ids and clocks aside, so that it holds good in any process."""
    chat = [(message.number, message.text) for message in shown.chat[-1:]]
    if id(position := shown.view.position) not in digests:
        digests[id(position)] = hashlib.sha256(encode(position)).digest()
    view = replace(shown.view, position=digests[id(position)])
    return hashlib.sha256(encode(replace(shown, view=view, chat=chat, **dict.fromkeys(UNTAGGED)))).hexdigest()[:24]


def has_secrets(game: Game) -> bool:
    return bool(game.rules.redraw(game.state, None, Random(0)))


def board(match: Match) -> Board:
    ours = {rule.id: rule.provenance for rule in reference(match.game.title).rules if rule.provenance != "printed"}
    rules = match.game.rules
    hints = first_hints(match.game.title)
    return replace(rules.board_in(match.game.state), provenances=ours, branches=list(rules.branches), hints=hints)


def preview(match: Match, seat: str | None, gesture: Gesture) -> Preview:
    game = match.game.clone()
    asked = None if game.over or game.decision.side != seat else game.decision
    return game.rules.preview(game.state, seat, asked, gesture)


def overlay(match: Match, lens: str, side: str, seat: str | None, line: int | None) -> Overlay:
    game = match.game.clone()
    if lens not in [each.id for each in game.rules.board().lenses] or side not in game.title.sides:
        raise Missing("This game has no such overlay.")
    state = game.state if line is None else beginnings.moment(game, seat, line).checkpoint()
    return game.rules.overlay(state, lens, side)


def replay(match: Match, seat: str | None, since: int) -> Reel:
    return reel(match.game.clone().loop, seat, since)


def standings(match: Match, seat: str | None) -> list[Fortune]:
    if not match.game.over:
        raise Forbidden("The computer's judgement draws on both sides' secrets, and is shown once the game is over")
    return fortunes(match.game.clone(), seat)


def dice(match: Match, seat: str | None) -> Dice:
    game = match.game.clone()
    return Dice(trust.seal(game), trust.luck(game, seat))
