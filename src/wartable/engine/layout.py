"""The parts of a view that every game lays out alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.board import grid
from wartable.engine.decisions import END, Decision
from wartable.engine.views import ChartCell, Choice, Prompt
from wartable.packs.tables import Provenance

# A game draws each counter from a few plain facts, and keeps this many. One that has not changed is then the same
# object in the next position, which costs nothing to build, compare or collect.
COUNTERS_KEPT = 16_384


def lay_out(decision: Decision[Any], phase: str) -> Prompt:
    """The decision with each option on the counter, hex or hexside that its id names. The rest are buttons."""
    choices = []
    for option in decision.options:
        kind, _, name = option.id.partition(":")
        choice = Choice(option.id, option.label)
        if kind == "unit":
            choice.counter = name
        elif kind == "hex":
            choice.hex = name
        elif kind == "hexside":
            choice.hex, choice.across = grid.names(option.value)
        elif option == END:
            choice.label, choice.ends_phase = f"End {phase}", True
        choices.append(choice)
    return Prompt(decision.kind, decision.prompt, decision.rule, "button", choices)


def each(decision: Decision[Any], shown: Prompt) -> list[tuple[Any, Choice]]:
    """Each option's value, with its choice."""
    return [(option.value, choice) for option, choice in zip(decision.options, shown.choices, strict=True)]


def warn_before_ending(shown: Prompt, warning: str) -> None:
    for choice in shown.choices:
        if choice.ends_phase:
            choice.warning = warning


def cells(*texts: str) -> list[ChartCell]:
    return [ChartCell(text) for text in texts]


def house_values(of_map: set[Provenance], parts: Mapping[str, Sequence[Provenance]]) -> list[str]:
    """A sentence for each part of the components that holds house values."""
    notes = ["The map is ours, made from open data. Its borders are drawn for play only."] * ("house" in of_map)
    return notes + [
        f"{count} of the {len(values)} {name} are house values."
        for name, values in parts.items()
        if (count := values.count("house"))
    ]
