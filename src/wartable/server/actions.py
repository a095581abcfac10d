"""What each action does to a match. Whoever calls has checked that the sender holds the seat."""

import dataclasses

from msgspec.structs import replace

from wartable.ai.advice import can_undo
from wartable.engine import rolling
from wartable.engine.acts import undoable
from wartable.engine.game import Game
from wartable.engine.records import Delegation
from wartable.errors import IllegalAction
from wartable.packs.words import not_one_of
from wartable.server import consent, dice, patience, rollers, talk
from wartable.server.matches import MAX_NAME, Match
from wartable.server.messages import Action
from wartable.server.refusals import Refused, Stale


def play(match: Match, action: Action) -> Match:
    played = _played(match, action)
    if played.game.over and not match.game.over:
        return dataclasses.replace(played, company=replace(played.company, ended_by=action.seat))
    if match.company.proposal and not played.company.proposal and action.do not in consent.ANSWERS:
        return consent.lapsed(played, action.seat, match.company.proposal)
    return played


def _played(match: Match, action: Action) -> Match:
    """Only what was chosen from a position can be stale: the rest means the same at any moment."""
    seat = action.seat
    if action.do == "say":
        return talk.said(match, seat, action.answer)
    if action.do == "rename":
        return talk.renamed(match, seat, action.answer)
    if action.do in consent.ANSWERS:
        return consent.answered(match, action)
    if action.do in ("hand_over", "take_back", "carry_on", "stop_finishing", "order", "claim_win"):
        if match.game.over:
            raise IllegalAction("The game is over")
        if action.do == "claim_win":
            return patience.claimed(match, seat)
        return _give_order(match, action) if action.do == "order" else _instruct_staff(match, action)
    if action.do == "roll" and action.answer in dice.AT_ANY_TIME:
        return dice.left_to_program(match, seat, action.answer)
    # A page cannot keep up with the other side's play, and a resignation means the same whatever that has just done.
    overtaken = match.computer_to_play or (match.company.apart and match.summary.waiting_on == match.opponent(seat))
    if action.revision != match.game.revisions[seat] and not (action.do == "resign" and overtaken):
        raise Stale
    if action.do == "propose":
        return consent.proposed(match, seat, action.amendment)
    if action.do == "roll":
        return dice.rolled(match, seat, action.answer)
    if action.do == "answer" and rolling.is_due(match.game):
        return dice.typed(match, seat, action.answer)
    if action.do == "finish_phase":
        match.check_asked(seat)
        handed = match.with_staff(seat, finishing=rollers.phase_of(match.game), passed=False, waiting=False)
        return talk.owned_up(handed, seat, "Had the computer finish a phase")
    return _move(match, action)


def _move(match: Match, action: Action) -> Match:
    game = match.game.clone()
    if action.do == "resign":
        game.resign(action.seat)
        return match.after(game)
    match.check_asked(action.seat)
    if action.do == "answer":
        game.decision.adopt_options(match.game.decision)
        game.apply(action.answer)
    elif action.do == "follow":
        _follow(game, action.answers)
    elif action.do == "instead":
        game.undo()
        if game.loop.act.number != match.game.loop.act.number:
            raise IllegalAction("Nothing is selected")
        consent.check_undo(match, game)
        game.apply(action.answer)
    else:
        game.undo()
        while action.do == "undo_all" and undoable(game.loop.act, action.seat).answers:
            game.undo()
        consent.check_undo(match, game)
    return match.after(game)


def _follow(game: Game, answers: list[str]) -> None:
    """None is tried after a roll or a reveal: whether it was refused would tell of that, with nothing played."""
    if not answers:
        raise Refused("There are no answers to follow")
    side = game.decision.side
    for answer in answers:
        game.apply(answer)
        if not can_undo(game, side):
            break


def _instruct_staff(match: Match, action: Action) -> Match:
    if action.do == "stop_finishing":
        return match.with_staff(action.seat, finishing="")
    if action.do == "carry_on":
        return match.with_staff(action.seat, passed=False, waiting=False)
    known = [branch.id for branch in match.game.rules.branches]
    if action.answer not in known:
        reason = f"The branch {not_one_of(action.answer[:MAX_NAME], known)}"
        raise IllegalAction(reason if known else "This game has no branch to hand to the staff")
    held = match.staffs.get(action.seat, Delegation()).branches
    if action.do == "take_back":
        return match.with_staff(action.seat, branches=tuple(id for id in held if id != action.answer))
    return match.with_staff(action.seat, branches=(*held, action.answer), passed=False, waiting=False)


def _give_order(match: Match, action: Action) -> Match:
    if action.order is None:
        raise Refused("A standing order needs its topic and choice")
    game = match.game.clone()
    game.set_order(action.seat, action.order.topic, action.order.choice, action.order.until)
    if game.revisions[""] != match.game.revisions[""]:  # it has answered the present question
        return match.after(game)
    # The question is the same, so each staff stands where it stood.
    return Match(game, match.summary, match.version + 1, match.staffs, match.company, match.chat)
