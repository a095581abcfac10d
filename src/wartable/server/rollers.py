"""In a game with dice typed in by hand: who types a roll, and which rolls the program makes all the same."""

from collections.abc import Mapping

from wartable.engine import rolling
from wartable.engine.game import Game
from wartable.engine.history import BY_HAND
from wartable.server.company import HUMAN, Company
from wartable.server.messages import Rolling

TYPIST = "From here on the dice are typed in by "


def phase_of(game: Game) -> str:
    turn, phase = game.rules.progress(game.state)
    return "" if game.over else f"{turn}/{game.rules.phasing(game.state)}/{phase}"


def roller(game: Game, seats: Mapping[str, str]) -> str | None:
    """The person whose turn it is, or else the first person. It tells no secret, as who answered last might."""
    people = [side for side, player in seats.items() if player == HUMAN]
    phasing = game.rules.phasing(game.state)
    return phasing if phasing in people else next(iter(people), None)


def rolled_for(game: Game, company: Company, side: str) -> Rolling:
    seat = company.seat(side)
    return "nothing" if seat.rolling == "phase" and seat.rolling_in != phase_of(game) else seat.rolling


def settle(game: Game, seats: Mapping[str, str], company: Company) -> None:
    """Make the rolls that nobody is to type."""
    while rolling.is_due(game) and (game.decision.private or not is_typed(game, seats, company)):
        rolling.roll(game)


def is_typed(game: Game, seats: Mapping[str, str], company: Company) -> bool:
    if (side := roller(game, seats)) is None:
        return False
    left = rolled_for(game, company, side)
    return left == "nothing" or (left == "computer" and seats.get(game.rules.phasing(game.state) or side) == HUMAN)


def announce(game: Game) -> None:
    if game.loop.setup.manual_dice and not game.over and not _latest_notice(game, BY_HAND):
        game.notice(BY_HAND)


def name_typist(game: Game, side: str) -> None:
    if _latest_notice(game, TYPIST) != (text := f"{TYPIST}{side}."):
        game.loop.notice(text)


def _latest_notice(game: Game, opening: str) -> str | None:
    answers = (answer for act in game.loop.act.backwards() for answer in reversed(act.answers))
    return next((each.id for each in answers if each.by == "notice" and each.id.startswith(opening)), None)
