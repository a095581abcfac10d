"""Objectives as settings: for each side the hexes, picked on the map, and a list of what they are worth."""

import re
from collections.abc import Iterator, Mapping

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.sheet import Cell
from wartable.engine.drafts import Detail, Draft, DraftFault
from wartable.engine.scenario_drafts import listed
from wartable.errors import BadFile
from wartable.games.ipw.sides import SIDES, Side
from wartable.packs.words import hex_number, keyword

USUAL = 3  # points
HEADING = "Objectives"
LINE = re.compile(r"(?P<place>.*[^\s:=,])[\s:=,]+(?P<points>[0-9]{1,2})")
LONGEST_LINE = 100
DETAILS = [
    detail
    for side in SIDES
    for detail in (
        Detail(f"{side.lower()}_objectives", f"{side}'s objectives", "hexes", heading=HEADING),
        Detail(
            f"{side.lower()}_points",
            f"Their worth to {side}",
            "prose",
            help=f"A hex or a town and its points on each line, such as 3219: 14. Any other is worth {USUAL}.",
            heading=HEADING,
        ),
    )
]
SETTINGS = [detail.id for detail in DETAILS]


def _names(draft: Draft) -> dict[str, str]:
    return {place.hex: place.name for sheet in draft.sheets for place in sheet.sheet.places}


def put(draft: Draft, objectives: Mapping[Hex, Mapping[Side, int]]) -> None:
    names = _names(draft)
    draft.kept["objectives"] = grid.names(objectives)  # in their order
    for side in SIDES:
        own = {grid.name(hex): points[side] for hex, points in objectives.items() if points[side]}
        lines = [f"{hex} {names.get(hex, '')}".strip() + f": {points}" for hex, points in own.items()]
        draft.settings |= {f"{side.lower()}_objectives": [*own], f"{side.lower()}_points": "\n".join(lines)}


def _worths(draft: Draft, side: Side) -> dict[Hex, int]:
    towns, worths = {keyword(name): hex for hex, name in _names(draft).items()}, {}
    for line in filter(None, map(str.strip, str(draft.settings.get(f"{side.lower()}_points") or "").splitlines())):
        match = LINE.fullmatch(line) if len(line) <= LONGEST_LINE else None
        hex = hex_number(towns.get(keyword(match["place"])) or match["place"].split()[0]) if match else None
        if not match or not hex:
            raise BadFile(f"{line[:60]!r}, among {side}'s objectives, is not a hex or a town and then up to 99 points")
        worths[hex] = int(match["points"])
    return worths


def _picked(draft: Draft, side: Side, cells: Mapping[Hex, Cell]) -> list[Hex]:
    hexes = map(hex_number, listed(draft.settings, f"{side.lower()}_objectives"))
    return [hex for hex in hexes if hex and hex in cells and cells[hex].terrain not in ("sea", "neutral")]


def points(draft: Draft, cells: Mapping[Hex, Cell]) -> dict[str, dict[Side, int]]:
    found: dict[str, dict[Side, int]] = {str(hex): {} for hex in listed(draft.kept, "objectives")}
    for side in SIDES:
        worths = _worths(draft, side)
        for hex in _picked(draft, side, cells):
            found.setdefault(grid.name(hex), {})[side] = worths.get(hex, USUAL)
    return {hex: worth for hex, worth in found.items() if worth}


def faults(draft: Draft, cells: Mapping[Hex, Cell]) -> Iterator[DraftFault]:
    for side in SIDES:
        try:
            _worths(draft, side)
        except BadFile as error:
            yield DraftFault(f"{error}.", setting=f"{side.lower()}_points")
    if not any(_picked(draft, side, cells) for side in SIDES):
        yield DraftFault("There are no objectives: only losses will score.", setting=SETTINGS[0], warning=True)
