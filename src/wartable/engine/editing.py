"""Opening a draft, and judging one."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine import registry
from wartable.engine.drafts import Draft, Drafter, DraftFault
from wartable.engine.game import Game
from wartable.engine.map_drafts import RELIEF, blank_sheet, pack_files
from wartable.engine.views import Board
from wartable.engine.wording import capital
from wartable.errors import WartableError
from wartable.packs.faults import Fault, Faulty

MOST_FAULTS = 100
MOST_HEXSIDES = 20_000
HEX = re.compile(r"(?!00)[0-9]{2}(?!00)[0-9]{2}")


class Blankness(Struct, forbid_unknown_fields=True):
    """The size of a blank sheet, in hexes. An open table takes no notice of it."""

    columns: Annotated[int, Meta(ge=6, le=99)] = 20
    rows: Annotated[int, Meta(ge=6, le=99)] = 16
    orientation: Literal["pointy", "flat"] | None = None  # None: as the game's own map


class DraftVerdict(Struct):
    faults: list[DraftFault]
    unshaded: list[str] = []  # the map folders that would be played without a relief


def blank(drafter: Drafter, size: Blankness) -> Draft:
    palette = drafter.palette()
    sheets = [
        blank_sheet(like, size.columns, size.rows, terrain, palette.countries, size.orientation, palette.border)
        for like in drafter.draft().sheets[:1]
        for terrain in [brush.id for brush in palette.brushes if brush.layer == "terrain"][:1]
    ]
    return drafter.starter(sheets)


def check_shape(drafter: Drafter, draft: Draft) -> None:
    """Refuse what no editing could have made, so that a game need not expect it."""
    hexes = [cell.hex for each in draft.sheets for cell in each.sheet.cells]
    known = {hex for hex in hexes if HEX.fullmatch(hex)}
    if len(known) < len(hexes):
        raise WartableError("Each hex of a draft has its own number, such as 0101")
    if len({unit.id for unit in draft.units}) < len(draft.units):
        raise WartableError("Each unit of a draft has its own id")
    for each in draft.sheets:
        sheet = each.sheet
        if f"{each.folder}/map.toml" not in drafter.setup.pack.files:
            raise WartableError(f"{drafter.setup.title.title} has no map folder {each.folder[:60]!r}")
        if not sheet.cells or len(sheet.hexsides) > MOST_HEXSIDES:
            raise WartableError(f"A sheet has at least one hex, and at most {MOST_HEXSIDES:,} things on its hexsides")
        named = {*(place.hex for place in sheet.places), *(hex for side in sheet.hexsides for hex in (side.a, side.b))}
        if strays := named - known:
            raise WartableError(f"The draft has no hex {min(strays)[:60]!r}")


def written(drafter: Drafter, files: Mapping[str, str], draft: Draft, name: str) -> dict[str, str]:
    """The pack that the draft began from, with the draft in it as the scenario of that name."""
    changed = pack_files(drafter, draft, name)
    bare = tuple(f"{each.folder}/relief." for each in draft.sheets if f"{each.folder}/{RELIEF}" in changed)
    return {file: text for file, text in files.items() if not file.startswith(bare)} | changed


def board_of(drafter: Drafter, files: Mapping[str, str], draft: Draft) -> Board:
    """Its boxes and displays lie beside the draft's own sheets, if the draft can be played."""
    try:
        return registry.setup_with(
            drafter.setup.title.id, written(drafter, files, draft, "draft"), "draft"
        ).rules.board()
    except WartableError:
        return drafter.setup.rules.board()


def pointed_faults(drafter: Drafter, draft: Draft) -> list[DraftFault]:
    """Those that stop play come first."""
    return sorted(drafter.faults(draft), key=lambda fault: fault.warning)[:MOST_FAULTS]


def tried(game: str, files: Mapping[str, str], name: str, draft: Draft) -> DraftVerdict:
    """Whether a game begins from the draft's files."""
    try:
        begun = Game.begin(registry.setup_with(game, files, name), 0)
        begun.rules.position(begun.state, None)
        sheets = begun.rules.board_in(begun.state).sheets
    except WartableError as error:
        return DraftVerdict([located(error, draft, files)])
    bare = {sheet.cells[0].hex for sheet in sheets if not sheet.relief}
    return DraftVerdict([], [each.folder for each in draft.sheets if each.sheet.cells[0].hex in bare])


def located(error: WartableError, draft: Draft, files: Mapping[str, str]) -> DraftFault:
    """A reader's refusal, tied to what it names. The files are the editor's own making, so they go unnamed."""
    fault = error.faults[0] if isinstance(error, Faulty) else Fault("", None, "", str(error))
    in_table = fault.file.endswith(".csv") and fault.file in files
    cells = files[fault.file].split("\n")[fault.row - 1 : fault.row] if in_table and fault.row else []
    terms = re.findall(r"[\w-]+", " ".join((fault.column, fault.problem, *cells)))
    units, hexes = {unit.id for unit in draft.units}, {cell.hex for each in draft.sheets for cell in each.sheet.cells}
    hex, unit = (next((term for term in terms if term in known), None) for known in (hexes, units))
    keys = () if in_table or unit else (fault.column, fault.column.partition(".")[0])
    setting = next((key for key in keys if key in draft.settings), None)
    subject = unit or (in_table and hex) or (not setting and fault.column)
    text = f"{subject}: {fault.problem}" if subject else capital(fault.problem)
    return DraftFault(text, hex, unit, setting)
