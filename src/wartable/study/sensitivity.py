"""Which house values move the result: every group is nudged in every game, and regression tells their effects apart.

The packs follow a Plackett-Burman design, and each is paired on one seed with its mirror image. The difference within
a pair holds no effect of two groups acting together, and the error of each estimate does not grow with their number.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, isqrt

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.rules import Setup
from wartable.errors import WartableError
from wartable.study import house
from wartable.study.batch import Batch, Change, Untried, changed
from wartable.study.statistics import Estimate, holm

MAX_GROUPS = 1000
LEAST_SPARE = 10  # pairs beyond one for each group, from which the noise is judged
PACKS_CHECKED = 24  # a clash between two groups spoils a quarter of the packs, so it shows among these


class Lever(Struct, frozen=True):
    """What one step up in a group does for the first side. There is no estimate if too few games were finished."""

    name: str
    step: str
    cells: int
    margin: Estimate | None
    wins: Estimate | None  # its share less the second side's
    clear: bool  # its effect on the margin stands out from the noise, though so many groups were tried


def screened(batch: Batch, only: Sequence[str], by_row: bool) -> Batch:
    """The plan of a sensitivity study, whose number of games is yet to be settled."""
    groups, untried = house.groups(batch.setup, only, by_row)
    if len(groups) > MAX_GROUPS:
        raise WartableError(f"That makes {len(groups)} groups, and the most is {MAX_GROUPS}. Narrow it with --only")
    refusals: dict[str, str] = {}
    ways = [_fitting(batch.setup, [], [group.changes()[way] for group in groups], refusals) for way in (0, 1)]
    levels = {
        group.name: [change if change in ways[way] else replace(change, edits=()) for way, change in enumerate(both)]
        for group in groups
        if (both := group.changes())
    }
    while levels := {name: both for name, both in levels.items() if any(change.edits for change in both)}:
        changes, variants = [change for both in levels.values() for change in both], _variants(len(levels))
        clashes: dict[str, str] = {}
        for variant in variants[:PACKS_CHECKED]:
            _fitting(batch.setup, [], [changes[n] for n in variant], clashes)
            if clashes:
                break
        else:
            refused = [group for group in groups if group.name not in levels]
            untried += [Untried(each.name, _cells(each.changes()), refusals[each.name]) for each in refused]
            flags = "--sensitivity", *(word for each in only for word in ("--only", each)), *["--by-row"] * by_row
            batch = replace(batch, flags=flags, sensitivity=True, untried=tuple(untried))
            return replace(batch, changes=tuple(changes), variants=variants)
        refusals |= clashes
        levels = {name: both for name, both in levels.items() if name not in clashes}
    where = f" in {', '.join(only)}" if only else ""
    raise WartableError(
        f"The pack has no house values{where} that can be nudged. {next(iter(refusals.values()), '')}".strip()
    )


def games_of_each(batch: Batch, games: int) -> int:
    """Of each pack, for at least so many in all and enough to judge the noise."""
    packs, groups = len(batch.variants), len(batch.changes) // 2
    return ceil(max(games, 2 * (groups + LEAST_SPARE)) / packs)


def _fitting(setup: Setup, taken: list[Change], changes: list[Change], refusals: dict[str, str]) -> list[Change]:
    """Those that the game accepts together, found by halving."""
    if not (changes := [change for change in changes if change.edits]):
        return []
    try:
        changed(setup, taken + changes).rules.start()
    except WartableError as error:
        if len(changes) == 1:
            refusals[changes[0].name] = f"The game refuses it {changes[0].value}: {error}"
            return []
        half = _fitting(setup, taken, changes[: len(changes) // 2], refusals)
        return half + _fitting(setup, taken + half, changes[len(changes) // 2 :], refusals)
    return changes


def _variants(groups: int) -> tuple[tuple[int, ...], ...]:
    """Paley's rows, each followed by its mirror. Group n has the change 2n when it is down, and 2n + 1 when up."""
    prime = next(n for n in range(3, 4 * groups + 4, 4) if n >= groups and all(n % k for k in range(2, isqrt(n) + 1)))
    squares = {n * n % prime for n in range(prime)}
    rows = [[(group - shift) % prime in squares for group in range(groups)] for shift in range(prime)]
    rows.append([False] * groups)
    return tuple(tuple(2 * n + (up != mirror) for n, up in enumerate(row)) for row in rows for mirror in (False, True))


def _cells(changes: Sequence[Change]) -> int:
    return len({(edit.file, edit.line, edit.column) for change in changes for edit in change.edits})


def levers(batch: Batch, margins: Mapping[int, Counter[int]], wins: Mapping[int, Counter[int]]) -> list[Lever]:
    """From the differences within pairs, by the second pack of each. Clear effects come first, by their size."""
    from wartable.study.regression import fit  # NumPy is slow to load, and no command needs it at the start

    groups = [batch.changes[n : n + 2] for n in range(0, len(batch.changes), 2)]
    steps = [sum(bool(change.edits) for change in both) for both in groups]
    mirrors = range(1, len(batch.variants), 2)
    design = [
        [(1.0 if n % 2 else -1.0) * step for n, step in zip(batch.variants[mirror], steps, strict=True)]
        for mirror in mirrors
    ]
    on_margin, on_wins = (fit(design, [each.get(n, Counter()) for n in mirrors]) for each in (margins, wins))
    clear = holm([chance for _, chance in on_margin])
    found = [
        Lever(up.name, up.value, _cells([down, up]), on_margin[n][0], on_wins[n][0], clear[n])
        for n, (down, up) in enumerate(groups)
    ]

    def rank(n: int) -> tuple[bool, float]:
        margin, chance = on_margin[n]
        return not clear[n], -abs(margin.mean) if margin and clear[n] else round(chance, 9)

    return [found[n] for n in sorted(range(len(found)), key=rank)]
