"""Gathering what is printed. `booklet.typ` sets it, and gets every word as data, so none is ever read as markup."""

from base64 import b64decode
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from wartable.engine.game import Game
from wartable.engine.mix import Mix
from wartable.engine.rules import Setup
from wartable.engine.views import Board, Counter, Position
from wartable.errors import WartableError
from wartable.picture.map.grid import COUNTER, HEX
from wartable.picture.map.sheet import in_use, swatch
from wartable.picture.margin import EDGE, PAGE
from wartable.picture.page import Printed, span
from wartable.picture.pieces.counters import label_of
from wartable.picture.printing import counter_sheet
from wartable.picture.printing.paper import MARGIN, OVERLAP, SHEETS, Paper, printable, tiling
from wartable.picture.shapes import grouped
from wartable.picture.svg import Pen, placed

SIZES = (10, 60)  # millimetres across a hex or a stand
HEX_SIZE = 20  # which gives counters of 14
STAND_SIZES = (25.4, 10)  # the first, unless its table takes more than FEW_PAGES
FEW_PAGES, MOST_PAGES = 40, 200
MOST_PIXELS = 6000  # the map's detail is chosen as for a picture that is no wider
HEADING = 16  # above a sheet of counters
TEMPLATE = Path(__file__).with_name("booklet.typ")
ALONE = b'#set page(width: auto, height: auto, margin: 0pt)\n#image("map.svg", width: 1000pt)'


def booklet(setup: Setup, paper: Paper = "a4", size: float | None = None) -> bytes:
    """`size` is the millimetres across a hex, or along a stand."""
    if size is not None and not SIZES[0] <= size <= SIZES[1]:
        raise WartableError(f"A hex or a stand is printed {SIZES[0]} to {SIZES[1]} mm across, not {size:g}")
    state = Game.begin(setup, 0).state
    board, position = setup.rules.board_in(state), setup.rules.position(state, None)
    units = span(board)
    reliefs = {sheet.relief: picture for sheet in board.sheets if (picture := _relief(setup, sheet.relief))}
    printed = Printed(board, min(MOST_PIXELS, round(units * 60)), True, reliefs)

    def pages(size: float) -> int:
        return tiling("a4", units * size, units * size * printed.height / printed.width).pages

    size = size or (STAND_SIZES[pages(STAND_SIZES[0]) > FEW_PAGES] if board.tabletop else HEX_SIZE)
    width, height = units * size, units * size * printed.height / printed.width
    tiles = tiling(paper, width * (1 if paper == "poster" else 1 - EDGE / PAGE), height)  # no page for the bare edge
    if pages(size) > MOST_PAGES:
        raise WartableError(f"At {size:g} mm this map is {pages(size)} pages, and the limit is {MOST_PAGES}")

    counter = size * (1 if board.tabletop else COUNTER / HEX)
    pen, (across, down) = Pen(), printable(paper)
    mix = setup.title.mix(state) if setup.title.mix else Mix()
    pieces = [*counter_sheet.pieces(pen, board.sides, position.counters, mix)]
    sheets = [*counter_sheet.sheets(pen, pieces, across / counter * 100, (down - HEADING) / counter * 100)]
    facts = {
        "board": {name: getattr(board, name) for name in ("title", "scenario", "charts", "house")},
        "description": setup.rules.scenario_description,
        "credit": setup.title.credit,
        "credits": [*dict.fromkeys(line for sheet in board.sheets for line in sheet.credits)],
        "paper": {"size": SHEETS[paper], "margin": MARGIN, "overlap": OVERLAP},
        "map": {"width": width, "height": height, "tiles": tiles._asdict()},
        "scale": _scale(board, size, counter),
        "counters": sheets,
        "folded": counter_sheet.is_folded(pieces),
        "forces": _forces(board, position.counters),
        "tracks": _tracks(position),
        "terrain": _terrain(board),
    }
    # As a PDF the map is stored once, however many pages show a part of it.
    map = _typeset(ALONE, {"map.svg": printed.picture().encode()})
    return _typeset(TEMPLATE.read_bytes(), {"map.pdf": map, "facts.json": msgspec.json.encode(facts)})


def _relief(setup: Setup, name: str) -> bytes | None:
    """A pack's own is a data URL."""
    if name.startswith("data:"):
        return b64decode(name.partition(",")[2])
    return path.read_bytes() if (path := setup.title.folder / name).is_file() else None


def _typeset(source: bytes, files: Mapping[str, bytes]) -> bytes:
    import typst

    with TemporaryDirectory() as name:
        for file, data in {"main.typ": source, **files}.items():
            Path(name, file).write_bytes(data)
        try:
            return typst.compile(Path(name, "main.typ"), pdf_tags=False)
        except typst.TypstError as error:
            raise WartableError(f"The pages cannot be set: {error.message}") from error


def _scale(board: Board, size: float, counter: float) -> str:
    if board.tabletop:
        return f"A stand is {size:g} mm square, which is {board.tabletop.stand_size} m of ground."
    return f"A hex is {size:g} mm across, and a counter {counter:.3g} mm."


def _forces(board: Board, counters: list[Counter]) -> list[dict[str, Any]]:
    """Where each counter begins. On an open table the players deploy, so stands are listed by group."""
    listed = []
    for style in board.sides:
        own = [counter for counter in counters if counter.side == style.name]
        places = grouped(own, lambda each: f"Group {each.stance.group}" if each.stance else each.hex or each.box)
        rows = [
            [place or "Spare", _named(here)]
            for place, here in sorted(places.items(), key=lambda pair: [*map(_padded, (pair[0] or "~").split())])
        ]
        listed += [{"side": style.name, "rows": rows}] * bool(rows)
    return listed


def _padded(word: str) -> str:
    return word.zfill(6) if word.isdigit() else word


def _named(counters: list[Counter]) -> str:
    """Alike counters are named once, with what is printed on each."""
    said = []
    kinds = grouped(counters, lambda each: (each.name.removesuffix(each.id).strip(), tuple(each.ratings)))
    for (name, ratings), alike in kinds.items():
        labels = ", ".join(label for each in alike if (label := label_of(each)) not in name)
        several = f"{len(alike)} \N{MULTIPLICATION SIGN}" * (len(alike) > 1)
        said.append(" ".join(filter(None, (several, name, "-".join(map(str, ratings)), labels and f"({labels})"))))
    return "; ".join(said)


def _tracks(position: Position) -> list[dict[str, Any]]:
    turns = [str(turn) for turn in range(1, max(position.turns, position.last_turn) + 1)]
    gauges = [(gauge.title, gauge.boxes) for gauge in position.gauges]
    tracks = [("Turn", turns), *gauges]
    return [{"title": title, "boxes": boxes} for title, boxes in tracks if boxes]


def _terrain(board: Board) -> list[dict[str, str]]:
    shown, key = [(sheet, in_use(sheet)) for sheet in board.sheets], []
    for entry in board.terrain:
        pen = Pen()
        art = next((swatch(pen, sheet, entry.terrain) for sheet, used in shown if entry.terrain in used), "")
        picture = art and pen.document(124, 124, entry.name, placed(62 + 62j, art))
        key.append({"name": entry.name, "effect": entry.effect, "picture": picture})
    return key
