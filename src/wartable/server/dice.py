"""The actions of a game with dice typed in by hand."""

from dataclasses import replace
from typing import cast

from wartable.engine import rolling
from wartable.engine.game import Game
from wartable.errors import IllegalAction
from wartable.packs.words import not_one_of
from wartable.server import rollers
from wartable.server.matches import MAX_NAME, Match
from wartable.server.messages import Rolling

AT_ANY_TIME = "nothing", "computer", "everything"


def typed(match: Match, side: str, answer: str) -> Match:
    game = _due(match, side)
    face = rolling.typed(game, answer)
    if match.company.apart:
        rollers.name_typist(game, side)
    game.apply(face.id)
    return match.after(game)


def rolled(match: Match, side: str, how_much: str) -> Match:
    """The die that is due, a `run` of all up to somebody's question, or all in this `phase`."""
    if how_much not in ("", "run", "phase"):
        raise IllegalAction(f"What to roll {not_one_of(how_much[:MAX_NAME], ('run', 'phase', *AT_ANY_TIME))}")
    game = _due(match, side)
    if how_much == "phase":
        return left_to_program(match, side, how_much)
    rolling.roll(game)
    while how_much and rolling.is_due(game) and _may_roll(match, game, side):
        rolling.roll(game)
    return _seen_by_all(match, game)


def left_to_program(match: Match, side: str, how_much: str) -> Match:
    """People at one screen share their choice."""
    if match.game.over or not match.game.loop.setup.manual_dice:
        raise IllegalAction("The game is over" if match.game.over else "No dice are typed in by hand in this game")
    game, sides = match.game.clone(), [side] if match.company.apart else match.humans
    company = match.company.with_seats(sides, rolling=cast(Rolling, how_much), rolling_in=rollers.phase_of(game))
    for each in sides:
        game.revisions[each] += 1
    chosen = Match(game, match.summary, match.version + 1, match.staffs, company, match.chat)
    if not rolling.is_due(game) or rollers.is_typed(game, match.summary.seats, company):
        return chosen
    return _seen_by_all(replace(chosen, version=match.version), game.clone())


def by_hand_again(match: Match) -> Match:
    """A die that has been taken back is typed afresh, whatever has been left to the program since."""
    return replace(match, company=match.company.with_seats(match.company.seats, rolling="nothing", rolling_in=""))


def _may_roll(match: Match, game: Game, side: str) -> bool:
    return game.decision.private or not match.company.apart or rollers.roller(game, match.summary.seats) == side


def _due(match: Match, side: str) -> Game:
    if not rolling.is_due(match.game):
        raise IllegalAction("No die is waiting to be rolled")
    if match.summary.waiting_on != side:
        raise IllegalAction(f"It is for {match.summary.waiting_on} to roll")
    return match.game.clone()


def _seen_by_all(match: Match, game: Game) -> Match:
    game.revisions = {viewer: revision + 1 for viewer, revision in game.revisions.items()}
    return match.after(game)
