"""A study's findings in words, for the terminal and the page alike."""

import shlex
from pathlib import Path

from wartable.engine.registry import spelt
from wartable.engine.rules import Title
from wartable.study.batch import Batch
from wartable.study.report import Report
from wartable.study.statistics import Estimate, wilson


def signed(value: float, percent: bool = False) -> str:
    digits = 0 if abs(value) >= 100 else 1 if percent or abs(value) >= 10 else 2
    return f"{round(value * (100 if percent else 1), digits) + 0:+.{digits}f}"


def estimate(found: Estimate | None, percent: bool = False) -> str:
    """A share's change is in percentage points."""
    if found is None:
        return "-"
    ends = " to ".join(signed(end, percent) for end in found.interval or ())
    return signed(found.mean, percent) + (f" ({ends})" if ends else "")


def verdict(found: Report, title: Title) -> str:
    """Whether the games that had a winner lean to one side by more than chance."""
    if not (decided := sum(found.wins.values())):
        return "No game had a winner."
    style = max(title.styles, key=lambda style: found.wins[style.name])
    leader, wins = "the " * style.article + style.name, found.wins[style.name]
    low, high = wilson(wins, decided)
    figures = f"{wins} of the {decided} that had a winner ({low:.0%}\N{NO-BREAK SPACE}to\N{NO-BREAK SPACE}{high:.0%})"
    if low > 0.5:
        return f"These games favour {leader}, with {figures}."
    return f"These games show no clear favourite: {leader} took {figures}."


def noise(found: Report) -> str:
    clear = sum(lever.clear for lever in found.sensitivity)
    stand = f"{clear} of the {len(found.sensitivity)} groups {'stands' if clear == 1 else 'stand'} out from the noise"
    rest = (
        "" if clear == len(found.sensitivity) else " The others may be noise, even where an interval leaves out zero."
    )
    if unknown := sum(lever.margin is None for lever in found.sensitivity):
        rest += f" For {unknown}, too many games were unfinished to tell."
    return f"{stand}.{rest}"


def options(batch: Batch) -> list[str]:
    """Those that are not at their defaults, as they are typed."""
    switches = batch.setup.title.options
    return [f"{name}={spelt(value)}" for name, value in batch.options.items() if value != switches[name].values[0]]


def command(batch: Batch) -> str:
    """The one that plays the study again."""
    words = ["wartable", "simulate", batch.game, "--scenario", batch.scenario.name]
    for option in options(batch):
        words += ["--option", option]
    words += ["--pack", batch.pack_name] * bool(batch.pack_name)
    games = batch.rows if batch.sensitivity else batch.games
    words += ["--bots", ",".join(batch.players.values()), "--games", str(games), "--seed", str(batch.seed)]
    return shlex.join([*words, *batch.flags])


def replay_command(folder: Path, row: int | str) -> str:
    return shlex.join(["wartable", "replay", str(folder), "--row", str(row), "--board"])
