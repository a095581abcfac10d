"""A report's charts, as SVG that needs no script."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

import altair as alt
import vl_convert

from wartable.study.statistics import Estimate, quantile
from wartable.study.summary import Moment

FONT = "Helvetica, Arial, Liberation Sans, sans-serif"
INK, MUTED, RULE, NEUTRAL = "#1f2429", "#5d6670", "#e4e1d8", "#a9a69c"
WIDE, HALF, HIGH = 760, 380, 200
MOST_BARS = 26
STYLE = {
    "font": FONT,
    "background": None,
    "view": {"stroke": None},
    "axis": {
        **dict.fromkeys(("labelColor", "titleColor"), MUTED),
        **dict.fromkeys(("labelFontSize", "titleFontSize"), 12),
        **dict.fromkeys(("domainColor", "tickColor"), NEUTRAL),
        "gridColor": RULE,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "labelFlush": False,
    },
    "legend": {
        "orient": "top",
        "labelFontSize": 12,
        "labelColor": INK,
        "symbolType": "square",
        "labelLimit": 0,
        "columnPadding": 22,
    },
}
Colours = Mapping[str, str]  # by name, in the legend's order


def _svg(chart: Any, width: int = HALF, height: int = HIGH) -> str:
    """The size includes the axes, so that charts side by side match."""
    spec = chart.to_dict(validate=False) | {"width": width, "height": height, "config": STYLE, "autosize": "fit-x"}
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def _chart(rows: list[dict[str, Any]]) -> Any:
    return alt.Chart({"values": rows})


def _colour(colours: Colours, legend: bool = True) -> Any:
    scale = {"domain": list(colours), "range": list(colours.values())}
    return alt.Color("who:N", scale=scale, legend={"title": None} if legend else None)


def _whole(title: str, field: str, low: float, high: float) -> Any:
    axis = {"format": "d", "tickMinStep": 1, "tickCount": min(10, max(1, ceil(high - low))), "grid": False}
    return alt.X(f"{field}:Q", title=title, axis=axis, scale={"domain": [low, high], "nice": False, "zero": False})


def _names(field: str, names: list[str]) -> Any:
    """With room for a wider font than the one that is asked for."""
    room = min(7 * max(map(len, names)) + 16, 400)
    axis = {"labelLimit": 340, "minExtent": room, "labelColor": INK, "ticks": False, "domain": False, "labelPadding": 8}
    return alt.Y(f"{field}:N", sort=names, title=None, axis=axis)


def shares(found: Mapping[str, tuple[float, tuple[float, float]]], colours: Colours) -> str:
    """A bar for each outcome, with its interval."""
    rows = [{"who": who, "share": share, "low": low, "high": high} for who, (share, (low, high)) in found.items()]
    base = _chart(rows).encode(y=_names("who", list(found)))
    across = alt.X(
        "share:Q", title="Share of finished games", axis={"format": "%", "tickCount": 10}, scale={"domain": [0, 1]}
    )
    bars = base.mark_bar(size=22).encode(x=across, color=_colour(colours, legend=False))
    whiskers = base.mark_rule(color=INK, strokeWidth=1.5).encode(x="low:Q", x2="high:Q")
    ends = [base.mark_tick(color=INK, size=9, thickness=1.5, opacity=1).encode(x=f"{end}:Q") for end in ("low", "high")]
    return _svg(alt.layer(bars, whiskers, *ends), WIDE, 34 * len(rows))


def histogram(counts: Counter[tuple[str, int]], title: str, colours: Colours, least: int = 0) -> str:
    """Games by a whole number, stacked by who won. The axis takes in `least`."""
    values = [least, *(value for _, value in counts)]
    sizes = (size * 10**power for power in range(20) for size in (1, 2, 5))
    step = next(size for size in sizes if max(values) - min(values) < size * MOST_BARS)
    bins = Counter[tuple[str, int]]()
    for (who, value), games in counts.items():
        bins[who, value // step * step] += games
    rows, below = [], Counter[int]()
    for who in colours:
        for start in sorted(start for winner, start in bins if winner == who):
            left, bottom = start - 0.5 + step * 0.06, below[start]
            below[start] += bins[who, start]
            rows.append({"who": who, "x": left, "x2": left + step * 0.88, "y": bottom, "y2": below[start]})
    across = _whole(title, "x", min(least, *below) - 0.5 - step * 0.4, max(least, *below) - 0.5 + step * 1.4)
    up = alt.Y("y:Q", title="Games", axis={"format": "d", "tickMinStep": 1, "tickCount": min(5, max(below.values()))})
    return _svg(_chart(rows).mark_rect().encode(x=across, x2="x2:Q", y=up, y2="y2:Q", color=_colour(colours)))


def margin_by_turn(moments: Mapping[int, Moment], title: str) -> str:
    """The mean, in bands that hold half and four fifths of the games."""
    rows = [
        {"turn": turn, "mean": _mean(moment.margins)}
        | {f"p{share}": quantile(moment.margins, share / 100) for share in (10, 25, 75, 90)}
        for turn, moment in moments.items()
    ]
    base = _chart(rows).encode(x=_whole("End of turn", "turn", min(moments), max(moments)))
    bands = [
        base.mark_area(color=MUTED, opacity=0.16).encode(y=alt.Y(f"p{low}:Q", title=title), y2=f"p{100 - low}:Q")
        for low in (10, 25)
    ]
    level = _chart([{"zero": 0}]).mark_rule(color=MUTED, strokeDash=[3, 3]).encode(y="zero:Q")
    line = base.mark_line(color=INK, point={"color": INK, "size": 24}).encode(y="mean:Q")
    return _svg(alt.layer(*bands, level, line), WIDE)


def losses_by_turn(moments: Mapping[int, Moment], title: str, colours: Colours) -> str:
    rows = [
        {"turn": turn, "who": side, "lost": _mean(counts)}
        for turn, moment in moments.items()
        for side, counts in zip(colours, moment.losses, strict=True)
    ]
    across = _whole("End of turn", "turn", min(moments), max(moments))
    lines = _chart(rows).mark_line(point={"size": 24})
    return _svg(lines.encode(x=across, y=alt.Y("lost:Q", title=title), color=_colour(colours)))


def combats_by_turn(moments: Mapping[int, Moment], games: int, what: str) -> str:
    turns = [turn for turn in moments if turn != min(moments) or moments[turn].combats] or list(moments)
    rows = [{"who": what, "x": n - 0.42, "x2": n + 0.42, "y": moments[n].combats / games, "y2": 0} for n in turns]
    across, up = _whole("Turn", "x", min(turns) - 0.6, max(turns) + 0.6), alt.Y("y:Q", title="In an average game")
    return _svg(_chart(rows).mark_rect().encode(x=across, x2="x2:Q", y=up, y2="y2:Q", color=_colour({what: MUTED})))


def effects(found: Sequence[tuple[str, Estimate, str]], title: str, percent: bool = False) -> str:
    """A point and its interval for each name, in the colour that is given with it."""
    rows = [
        {"name": name, "mean": each.mean, "low": low, "high": high, "colour": colour}
        for name, each, colour in found
        for low, high in [each.interval or (each.mean, each.mean)]
    ]
    down = _names("name", [name for name, _, _ in found])
    base = _chart(rows).encode(y=down, color=alt.Color("colour:N", scale=None))
    across = alt.X("low:Q", title=title, axis={"tickCount": 8, **({"format": "+%"} if percent else {})})
    whiskers = base.mark_rule(strokeWidth=2).encode(x=across, x2="high:Q")
    points = base.mark_circle(size=70, opacity=1).encode(x="mean:Q")
    level = _chart([{"zero": 0}]).mark_rule(color=INK).encode(x="zero:Q")
    return _svg(alt.layer(level, whiskers, points), WIDE, 24 * len(rows) + 8)


def _mean(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / counts.total()
