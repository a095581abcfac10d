"""What a batch shows, with what a reader needs to judge it and to run it again."""

from collections import Counter
from collections.abc import Iterable
from importlib.metadata import version
from math import sqrt
from statistics import NormalDist

from msgspec import Struct

from wartable.engine.rules import Setting
from wartable.study.batch import Batch, Played

CONFIDENCE = 0.95


class Components(Struct):
    digest: str  # SHA-256 of the pack
    house: list[str]


class Fault(Struct):
    number: int
    seed: int
    error: str


class Report(Struct):
    wartable: str
    game: str
    scenario: str
    options: dict[str, Setting]
    players: dict[str, str]
    seed: int
    games: int
    wins: dict[str, int]
    draws: int
    unfinished: int
    fallbacks: int  # how often a general met a fault or its deadline, and its staff stood in
    confidence: float
    intervals: dict[str, tuple[float, float]]  # of each side's share of the finished games
    faults: list[Fault]
    components: Components
    note: str


def report(batch: Batch, played: Iterable[Played]) -> Report:
    """The same in whatever order the games finish."""
    winners: Counter[str | None] = Counter()
    faults, fallbacks = [], 0
    for game in played:
        fallbacks += game.fallbacks
        if game.result:
            winners[game.result.winner] += 1
        else:
            faults.append(Fault(game.number, game.seed, game.fault or ""))
    setup = batch.setup
    house = setup.rules.board().house
    components = "components with house values" if house else "these components"
    return Report(
        wartable=version("wartable"),
        game=batch.game,
        scenario=batch.scenario.name,
        options=dict(batch.options),
        players=batch.players,
        seed=batch.seed,
        games=winners.total() + len(faults),
        wins={side: winners[side] for side in batch.players},
        draws=winners[None],
        unfinished=len(faults),
        fallbacks=fallbacks,
        confidence=CONFIDENCE,
        intervals={side: wilson(winners[side], winners.total()) for side in batch.players},
        faults=sorted(faults, key=lambda fault: fault.number),
        components=Components(setup.pack.digest, house),
        note=f"This measures these computer players on {components}, not the printed game or how people play it.",
    )


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's score interval, which stays sound for few trials and for shares near 0 or 1."""
    if not trials:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = successes + z * z / 2
    spread = z * sqrt(successes * (trials - successes) / trials + z * z / 4)
    return round(max(0.0, centre - spread) / (trials + z * z), 4), round((centre + spread) / (trials + z * z), 4)
