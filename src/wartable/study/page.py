"""A study's report: one HTML file that asks for nothing else."""

from collections import Counter
from pathlib import Path
from typing import Any, TypeVar

import jinja2
from markupsafe import Markup

from wartable.engine import registry
from wartable.engine.views import Board
from wartable.engine.wording import count, listed
from wartable.study import charts, maps, wording
from wartable.study.batch import Batch
from wartable.study.report import Report
from wartable.study.statistics import Estimate, mean, quantile, wilson
from wartable.study.summary import Summary

T = TypeVar("T")

NEITHER = "Neither side"
LEVERS_CHARTED = 20
FAULTS_LISTED = 25


def page(batch: Batch, found: Report, summary: Summary, folder: str) -> str:
    setup = batch.setup
    title, board = setup.title, maps.board_of(setup.rules, summary)
    colours = {style.name: style.colour for style in title.styles}
    first, second = title.sides
    outcomes = {first: colours[first], NEITHER: charts.NEUTRAL, second: colours[second]}
    replaced = [name for name, text in batch.pack.items() if text != title.pack.files.get(name)]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"estimate": wording.estimate, "count": count, "listed": listed}
    return environment.get_template("page.html.j2").render(
        batch=batch,
        found=found,
        title=title,
        rules=setup.rules,
        first=first,
        second=second,
        outcomes=outcomes,
        verdict=wording.verdict(found, title),
        noise=wording.noise(found),
        options=wording.options(batch),
        command=wording.command(batch),
        replay=wording.replay_command(Path(folder), "N"),
        replaced=replaced if batch.pack_name else [],
        our_edition=registry.release(batch.game).startswith("wartable "),
        faults_listed=FAULTS_LISTED,
        effects=_effects(found, colours),
        games=_games(batch, found, summary, board, outcomes) if summary.games else None,
    )


def _effects(found: Report, colours: dict[str, str]) -> list[Markup]:
    """A clear effect has the colour of the side that it helps."""
    first, second = colours

    def chart(rows: list[tuple[str, Estimate | None, bool]], title: str, wins_of: str = "") -> list[Markup]:
        up, down = (second, first) if wins_of == second else (first, second)
        known = [
            (name, each, colours[up if each.mean > 0 else down] if clear else charts.NEUTRAL)
            for name, each, clear in rows
            if each
        ]
        return [Markup(charts.effects(known, title, percent=bool(wins_of)))] if known else []

    def varied(estimates: list[Estimate | None]) -> list[tuple[str, Estimate | None, bool]]:
        named = zip(found.effects, estimates, strict=True)
        return [(effect.variant, each, bool(each and each.excludes_zero)) for effect, each in named]

    levers = [(lever.name, lever.margin, lever.clear) for lever in found.sensitivity[:LEVERS_CHARTED]]
    return [
        *chart(levers, f"Change in the margin for one step up: to the right it helps {first}"),
        *chart(varied([each.margin for each in found.effects]), f"Change in the margin: to the right it helps {first}"),
        *chart(varied([each.shares[first] for each in found.effects]), f"Change in the wins of {first}", first),
        *chart(varied([each.shares[second] for each in found.effects]), f"Change in the wins of {second}", second),
    ]


def _games(batch: Batch, found: Report, summary: Summary, board: Board, outcomes: dict[str, str]) -> dict[str, Any]:
    """The parts of the page that need finished games."""
    first, second = batch.players
    tally, games, moments, end = batch.setup.rules.tally(), summary.games, summary.by_turn(), summary.at_the_end()
    wins, sides = {first: found.wins[first], NEITHER: found.draws, second: found.wins[second]}, (first, second)
    margin, lengths = f"Margin: {first} less {second}", _by_value(summary.lengths)

    def share(number: int) -> tuple[float, tuple[float, float]]:
        return number / games, wilson(number, games)

    levels, causes = _named(summary.levels), _named(summary.causes)
    return {
        "count": games,
        "lost": tally.lost,
        "fought": tally.fought,
        "wins": [(who, number, *share(number)) for who, number in wins.items()],
        "levels": [
            (who, level, number, *share(number))
            for who in outcomes
            for (winner, level), number in levels.most_common()
            if winner == who
        ],
        "causes": [
            (cause, number, *share(number), [causes[who, cause] for who in outcomes])
            for cause, number in _by_value(summary.causes).most_common()
        ],
        "length": (quantile(lengths, 0.5), min(lengths), max(lengths)),
        "losses": [
            (side, mean(counts), [quantile(counts, part) for part in (0.25, 0.5, 0.75, 1)])
            for side, counts in zip(sides, end.losses, strict=True)
        ],
        "shares": Markup(charts.shares({who: share(number) for who, number in wins.items()}, outcomes)),
        "margins": Markup(charts.histogram(_named(summary.margins), margin, outcomes)),
        "lengths": Markup(charts.histogram(_named(summary.lengths), "Last turn played", outcomes, least=1)),
        "course": Markup(charts.margin_by_turn(moments, margin)),
        "attrition": Markup(charts.losses_by_turn(moments, "Lost so far", {side: outcomes[side] for side in sides})),
        "tempo": Markup(charts.combats_by_turn(moments, games, tally.fought)),
        "combat": Markup(maps.combat(board, summary, tally.fought)) if summary.fought else None,
        "control": Markup(maps.control(board, summary)) if any(summary.held.values()) else None,
        "hot_spots": maps.hot_spots(board, summary),
        "broad": maps.is_broad(board),
        "made_in_play": summary.table is not None,
        "examples": _examples(summary, first, second),
    }


def _named(counts: Counter[tuple[str | None, T]]) -> Counter[tuple[str, T]]:
    return Counter({(winner or NEITHER, value): games for (winner, value), games in counts.items()})


def _by_value(counts: Counter[tuple[str | None, T]]) -> Counter[T]:
    totals = Counter[T]()
    for (_, value), games in counts.items():
        totals[value] += games
    return totals


def _examples(summary: Summary, first: str, second: str) -> list[tuple[str, int]]:
    margins, lengths = summary.rows_by_margin, summary.rows_by_length
    median = quantile(_by_value(summary.margins), 0.5)
    middle = min(margins, key=lambda margin: abs(margin - median))
    found = [(f"A middling game, with a margin of {middle:+}", margins[middle])]
    if len(margins) > 1:
        found += [
            (f"The best for {side}, at {margin:+}", margins[margin])
            for side, margin in ((first, max(margins)), (second, min(margins)))
        ]
    if len(lengths) > 1:
        found.append((f"The shortest, which ended in turn {min(lengths)}", lengths[min(lengths)]))
    return found
