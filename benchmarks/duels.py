"""Two players against each other, in pairs of games on one seed with the sides swapped.

A player's result in a game is a verdict (1 for a win at any level, 0 for a draw or a loss for both, -1 for a loss) and
a margin (its score less its opponent's). The first player takes a pair if its two verdicts add up to more than 0, or
add up to 0 while its two margins add up to more than 0. Any other pair, a tied one included, is not taken.

Each game is appended to a JSON-lines file as it ends, and a run plays only the games that the file lacks. The file
does not know that the code has changed: give another --label, or another file. Times are processor time, and the
general has no deadline, so a busy machine changes no result.
"""

import argparse
import gc
import math
import platform
import statistics
import sys
import time
import warnings
from collections import Counter
from functools import partial
from pathlib import Path

import msgspec
from one_idea import ONE_IDEA
from pool import spread
from rich.console import Console
from rich.progress import track
from rich.table import Table

import wartable
from wartable.ai.general import EFFORT, Fallback, General
from wartable.ai.players import PLAYERS, StaffPlayer
from wartable.cores import cores
from wartable.engine import registry
from wartable.engine.rules import Player
from wartable.study.statistics import wilson


class Duel(msgspec.Struct, frozen=True):
    game: str
    scenario: str
    player: str
    opponent: str
    effort: float | None  # if a general plays
    label: str


class Fixture(msgspec.Struct, frozen=True):
    duel: Duel
    seed: int
    side: str  # the player's


class Played(msgspec.Struct):
    fixture: Fixture
    verdict: int
    margin: int
    level: str
    seconds: list[float]  # of the player's thinking, in each turn
    fallbacks: list[str]  # of either


def seated(name: str, seed: int, effort: float | None) -> Player:
    if name == "general" and effort is not None:
        return General(seed, StaffPlayer(seed), effort, seconds=math.inf)
    return (PLAYERS | ONE_IDEA)[name](seed)


def play(fixtures: list[Fixture], number: int) -> Played:
    gc.set_threshold(100_000)
    warnings.simplefilter("ignore", Fallback)
    fixture = fixtures[number - 1]
    duel, seed, side = fixture.duel, fixture.seed, fixture.side
    game, seconds = wartable.new_game(duel.game, duel.scenario, seed=seed), Counter[int]()
    other = next(each for each in game.title.sides if each != side)
    players = {side: seated(duel.player, seed, duel.effort), other: seated(duel.opponent, seed, duel.effort)}
    while not game.over:
        asked, began = game.decision.side, time.process_time()
        answer = players[asked].choose(game)
        if asked == side:
            seconds[game.rules.progress(game.state)[0]] += time.process_time() - began
        game.apply(answer)
    result = game.result
    verdict, margin = {side: 1, other: -1, None: 0}[result.winner], result.scores[side] - result.scores[other]
    fallbacks = [text for player in players.values() if isinstance(player, General) for text in player.fallbacks]
    return Played(fixture, verdict, margin, result.level, [round(each, 3) for each in seconds.values()], fallbacks)


def balance(pair: list[Played]) -> tuple[int, int]:
    """Above (0, 0) if the pair is taken."""
    return sum(game.verdict for game in pair), sum(game.margin for game in pair)


def read(path: Path) -> dict[Fixture, Played]:
    """A line that an interrupted run left unfinished is passed over."""
    known = {}
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else (), 1):
        try:
            played = msgspec.json.decode(line, type=Played)
        except msgspec.DecodeError as error:
            if not b'{"fixture":'.startswith(line[:11]):
                sys.exit(f"Line {number} of {path} is not a game from this benchmark: {error}")
        else:
            known[played.fixture] = played
    return known


def append(path: Path, played: Played) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unended = path.exists() and path.read_bytes()[-1:] not in (b"", b"\n")
    with path.open("ab") as file:
        file.write(b"\n" * unended + msgspec.json.encode(played) + b"\n")


def summary(pairs: list[list[Played]]) -> Table:
    games, count = [game for pair in pairs for game in pair], len(pairs)
    duel, table = games[0].fixture.duel, Table(show_header=False)
    table.title = f"{duel.game}, {duel.scenario}: {duel.player} against {duel.opponent}"
    taken, tied = sum(balance(pair) > (0, 0) for pair in pairs), sum(balance(pair) == (0, 0) for pair in pairs)
    low, high = wilson(taken, count)
    table.add_row("Pairs taken (95% interval)", f"{taken} of {count}, {taken / count:.0%} ({low:.0%} to {high:.0%})")
    table.add_row("Pairs tied, and lost", f"{tied}, {count - taken - tied}")
    for played in zip(*pairs, strict=True):
        record = ", ".join(str(sum(game.verdict == verdict for game in played)) for verdict in (1, 0, -1))
        margin = statistics.fmean(game.margin for game in played)
        table.add_row(f"As {played[0].fixture.side}: won, drawn, lost; mean margin", f"{record}; {margin:+.1f}")
    seconds = [each for game in games for each in game.seconds] or [0]
    table.add_row("Seconds a turn: median, longest", f"{statistics.median(seconds):.2f}, {max(seconds):.2f}")
    fallbacks = Counter(text for game in games for text in game.fallbacks)
    table.add_row("Fallbacks", str(fallbacks.total()))
    for text, times in fallbacks.items():
        table.add_row(f"  {text}", str(times))
    return table


def main() -> None:
    names = [*PLAYERS, *ONE_IDEA]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=registry.titles())
    parser.add_argument("scenarios", nargs="*", help="the default one if none is named; or the word all")
    parser.add_argument("--player", choices=names, default="general")
    parser.add_argument("--opponents", nargs="+", choices=names, default=["staff"])
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--effort", type=float, default=EFFORT, help="the general's work in a turn")
    parser.add_argument("--seed", type=int, default=20_000, help="of the first pair; tune on seeds below 10,000")
    parser.add_argument("--file", type=Path, default=Path("build/duels.jsonl"))
    parser.add_argument("--label", default="", help="keeps these games apart from others in the file")
    parser.add_argument("--workers", type=int, default=cores())
    args = parser.parse_args()
    if args.pairs < 1 or not args.effort >= 0:
        parser.error("--pairs must be 1 or more, and --effort 0 or more")
    title, known = registry.title(args.game), read(args.file)
    scenarios = title.scenarios if args.scenarios == ["all"] else args.scenarios or title.scenarios[:1]
    console, errors = Console(markup=False), Console(stderr=True)
    console.print(f"Python {platform.python_version()} on {platform.machine()}, seeds from {args.seed}")
    for scenario in scenarios:
        registry.setup(args.game, scenario, {})
        for opponent in args.opponents:
            effort = args.effort if "general" in (args.player, opponent) else None
            duel, seeds = Duel(args.game, scenario, args.player, opponent, effort, args.label), range(args.pairs)
            pairs = [[Fixture(duel, args.seed + n, side) for side in title.sides] for n in seeds]
            due = [fixture for pair in pairs for fixture in pair if fixture not in known]
            games = spread(partial(play, due), len(due), args.workers)
            for played in track(games, opponent, total=len(due), console=errors, transient=True):
                known[played.fixture] = played
                append(args.file, played)
            console.print(summary([[known[fixture] for fixture in pair] for pair in pairs]))


if __name__ == "__main__":
    try:
        main()
    except wartable.WartableError as error:
        sys.exit(str(error))
