"""Take-backs and corrections. Between two people one proposes and the other accepts; anybody else just does it."""

from msgspec.structs import replace

from wartable.engine import amendments, rolling
from wartable.engine.amendments import Amendment, Place
from wartable.engine.game import Game
from wartable.errors import IllegalAction
from wartable.server import dice, patience, talk
from wartable.server.company import Proposed
from wartable.server.matches import Match, now
from wartable.server.messages import Action, Amendments
from wartable.server.refusals import Refused, Stale

KINDS = {"take_back": "take-back", "correction": "correction"}
ANSWERS = {"accept": "Accepted", "decline": "Declined", "withdraw": "Withdrew"}


def on_offer(match: Match, side: str) -> Amendments:
    game = match.game.clone()
    if game.over:
        return Amendments([], [], match.company.apart)
    return Amendments(amendments.take_backs(game, side), amendments.forms(game), match.company.apart)


def proposed(match: Match, side: str, amendment: Amendment | None) -> Match:
    company = match.company
    if amendment is None:
        raise Refused("A proposal needs its amendment")
    if not company.apart:
        return _amended(match, side, amendment)
    if company.proposal:
        raise IllegalAction(f"{company.proposal.side}'s proposal must be answered or withdrawn first")
    talk.check_pace(match, side)
    game = match.game.clone()
    words = {viewer: amendments.describe(game, side, amendment, viewer or None) for viewer in match.everybody}
    proposal = Proposed(company.proposals + 1, side, amendment, words, amendments.place_of(game, side, amendment))
    company = replace(company, proposal=proposal, proposals=proposal.number)
    return talk.noted(match, company, side, f"Proposed a {KINDS[amendment.kind]}.")


def answered(match: Match, action: Action) -> Match:
    proposal = match.company.proposal
    if proposal is None or action.answer != str(proposal.number):
        raise Stale("That proposal is no longer open")
    if action.do == "withdraw" and action.seat != proposal.side:
        raise IllegalAction(f"Only {proposal.side} can withdraw the proposal")
    if action.do != "withdraw" and action.seat == proposal.side:
        raise IllegalAction(f"It is for {match.opponent(proposal.side)} to answer the proposal")
    company = replace(match.company, proposal=None)
    if action.do == "accept":
        company = company.waiting_from(now())
    elif action.do == "decline" and match.summary.waiting_on == proposal.side:
        company = patience.reprieved(company)
    closed = talk.noted(match, company, action.seat, f"{ANSWERS[action.do]} the {KINDS[proposal.amendment.kind]}.")
    return _amended(closed, proposal.side, proposal.amendment, proposal.place) if action.do == "accept" else closed


def lapsed(match: Match, mover: str, proposal: Proposed) -> Match:
    return talk.noted(match, match.company, mover, f"Played on, so the {KINDS[proposal.amendment.kind]} has lapsed.")


def check_undo(match: Match, undone: Game) -> None:
    """A secret undo leaves a proposal open, so it must leave its point too: a refused consent would give it away."""
    proposal, act = match.company.proposal, undone.loop.act
    unseen = undone.revisions[""] == match.game.revisions[""]
    if unseen and proposal and proposal.place and (act.number, len(act.answers)) <= proposal.place:
        raise IllegalAction("You have proposed a take-back to that decision. Withdraw it first, or wait for the answer")


def _amended(match: Match, side: str, amendment: Amendment, place: Place | None = None) -> Match:
    """After a take-back the staff keeps out, or it would play the same again."""
    game = match.game.clone()
    amendments.amend(game, side, amendment, place)
    amended = (dice.by_hand_again(match) if amendment.kind == "take_back" and rolling.is_due(game) else match).after(
        game
    )
    for finisher in [each for each, staff in amended.staffs.items() if staff.finishing]:
        amended = amended.with_staff(finisher, finishing="")
    if amendment.kind == "take_back" and amended.staff_to_play:
        return amended.with_staff(game.decision.side, waiting=True)
    return amended
