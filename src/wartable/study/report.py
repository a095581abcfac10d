"""What a study shows, with what a reader needs to judge it and to run it again."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from wartable.engine.rules import Setting
from wartable.engine.views import Result
from wartable.study.batch import Batch, Untried
from wartable.study.playing import Played
from wartable.study.sensitivity import Lever, levers
from wartable.study.statistics import CONFIDENCE, Estimate, mean, paired_share, quantile, wilson


class Components(Struct):
    digest: str  # SHA-256 of the pack
    house: list[str]


class Fault(Struct):
    number: int
    seed: int
    error: str
    row: int


class Margin(Struct):
    """The first side's score less the second's."""

    mean: float
    interval: tuple[float, float] | None
    quartiles: tuple[float, float, float]


class Effect(Struct):
    """A variant's own counts, and what it changes from the base over the seeds on which both games were finished."""

    variant: str
    wins: dict[str, int]
    draws: int
    unfinished: int
    pairs: int
    margin: Estimate | None
    shares: dict[str, Estimate | None]  # of wins, by side


class Report(Struct):
    """The counts are of the base's games in a sweep, and of all the games otherwise."""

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
    margin: Margin | None
    effects: list[Effect]
    sensitivity: list[Lever]
    untried: tuple[Untried, ...]
    faults: list[Fault]  # in any variant
    components: Components
    note: str


def margin_of(batch: Batch, result: Result) -> int:
    first, second = batch.players
    return result.scores.get(first, 0) - result.scores.get(second, 0)


def is_base(batch: Batch, row: int) -> bool:
    """Whether a game counts towards the main figures."""
    return batch.sensitivity or not batch.variant(row)


class _Pairs:
    """The differences between the first game on a seed and each of the others, by the other's variant."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._waiting: dict[int, dict[int, Result | None]] = {}  # by number, until all of its rows have come
        self.margins: dict[int, Counter[int]] = defaultdict(Counter)
        self.leads: dict[int, Counter[int]] = defaultdict(Counter)  # the first side's win less the second's
        self.wins: dict[str, dict[int, Counter[int]]] = {side: defaultdict(Counter) for side in batch.players}

    def add(self, game: Played) -> None:
        batch, number = self._batch, self._batch.number(game.row)
        results = self._waiting.setdefault(number, {})
        results[game.row] = game.result
        if len(results) < batch.together:
            return
        del self._waiting[number]
        first = results.pop(min(results))
        for row, other in results.items():
            if first and other:
                self.margins[batch.variant(row)][margin_of(batch, other) - margin_of(batch, first)] += 1
                gains = [(other.winner == side) - (first.winner == side) for side in self.wins]
                self.leads[batch.variant(row)][gains[0] - gains[1]] += 1
                for wins, gain in zip(self.wins.values(), gains, strict=True):
                    wins[batch.variant(row)][gain] += 1


def report(batch: Batch, played: Iterable[Played]) -> Report:
    """The same in whatever order the games finish."""
    winners: dict[int, Counter[str | None]] = defaultdict(Counter)
    unfinished, margins = Counter[int](), Counter[int]()
    faults, fallbacks, pairs, sides = [], 0, _Pairs(batch), list(batch.players)
    for game in played:
        variant = 0 if is_base(batch, game.row) else batch.variant(game.row)
        fallbacks += game.fallbacks
        pairs.add(game)
        if game.result:
            winners[variant][game.result.winner] += 1
            margins.update([] if variant else [margin_of(batch, game.result)])
        else:
            unfinished[variant] += 1
            faults.append(Fault(batch.number(game.row), batch.seeds(game.row)[0], game.fault or "", game.row))
    effects = [
        Effect(
            variant=batch.label(variant),
            wins={side: winners[variant][side] for side in sides},
            draws=winners[variant][None],
            unfinished=unfinished[variant],
            pairs=pairs.margins[variant].total(),
            margin=mean(pairs.margins[variant]),
            shares={side: paired_share(pairs.wins[side][variant]) for side in sides},
        )
        for variant in range(1, 0 if batch.sensitivity else len(batch.variants))
    ]
    base, house = winners[0], batch.setup.rules.board().house
    components = "components with house values" if house else "these components"
    return Report(
        wartable=batch.release.split()[1],
        game=batch.game,
        scenario=batch.scenario.name,
        options=batch.options,
        players=batch.players,
        seed=batch.seed,
        games=base.total() + unfinished[0],
        wins={side: base[side] for side in sides},
        draws=base[None],
        unfinished=unfinished[0],
        fallbacks=fallbacks,
        confidence=CONFIDENCE,
        intervals={side: wilson(base[side], base.total()) for side in sides},
        margin=_margin(margins),
        effects=effects,
        sensitivity=levers(batch, pairs.margins, pairs.leads) if batch.sensitivity else [],
        untried=batch.untried,
        faults=sorted(faults, key=lambda fault: fault.row),
        components=Components(batch.setup.pack.digest, house),
        note=f"This measures these computer players on {components}, not the printed game or how people play it.",
    )


def _margin(margins: Counter[int]) -> Margin | None:
    if not (found := mean(margins)):
        return None
    return Margin(
        found.mean, found.interval, (quantile(margins, 0.25), quantile(margins, 0.5), quantile(margins, 0.75))
    )
