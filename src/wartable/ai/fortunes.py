"""How the computer would have judged a finished game at the start of each side's turn. It reads every secret."""

from msgspec import Struct

from wartable.engine import history
from wartable.engine.game import Game


class Fortune(Struct, frozen=True):
    turn: int
    side: str | None  # that is about to play; None at the end
    standing: float  # the first side's prospects, from -1 to 1
    scores: dict[str, int]
    line: int  # of the viewer's log, from which a replay shows what followed


def fortunes(game: Game, viewer: str | None) -> list[Fortune]:
    """Empty for a game that has no strategy. After a take-back, a turn is shown as it was played again."""
    loop, rules, strategy = game.loop, game.rules, game.title.strategy
    if strategy is None:
        return []
    found: list[Fortune] = []
    for act in loop.act.from_start():
        if act.previous and not any(event.line(rules.kit).kind in ("turn", "phase") for event in act.previous.events):
            continue
        state = act.checkpoint(rules.check).copy()
        state.kit = rules.kit
        state.index = rules.build_index(state)
        turn, side = rules.progress(state)[0], rules.phasing(state)
        found = [each for each in found if each.turn <= turn]
        if turn > 0 and side and not state.result and all((each.turn, each.side) != (turn, side) for each in found):
            line = history.first_line(act, viewer)
            found.append(Fortune(turn, side, round(strategy.standing(state), 3), rules.scores(state), line))
    turn, standing = rules.progress(game.state)[0], round(strategy.standing(game.state), 3)
    return [*found, Fortune(turn, None, standing, rules.scores(game.state), history.first_line(loop.act, viewer))]
