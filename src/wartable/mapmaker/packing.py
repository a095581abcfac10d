"""A plan as a pack that plays at once: the map, a first scenario, the recipe and a picture."""

from pathlib import Path

import msgspec
import tomli_w

from wartable.board.hexmap import COAST, HexMap
from wartable.engine import checking, components, map_drafts, registry
from wartable.engine.rules import Title
from wartable.errors import BadFile, WartableError
from wartable.mapmaker import files, relief
from wartable.mapmaker.plan import Plan
from wartable.packs.pack import MANIFEST, PACK_FORMAT, Pack
from wartable.packs.pictures import picture_text
from wartable.packs.writing import write_bytes
from wartable.picture.page import Printed, natural_width

SCENARIO, PREVIEW, RECIPE = "starter", "preview.svg", "recipe.toml"


def _with_starter(plan: Plan, title: Title, made: dict[str, str]) -> dict[str, str]:
    """The game may add to the map what its rules cannot do without."""
    legend, pack = plan.legend, Pack(made)
    hexmap = HexMap(pack, legend.folder, legend.colours, legend.features, legend.hexsides)
    assert title.drafter
    drafter = title.drafter(registry.setup_with(title.id, {}))
    draft = drafter.starter([map_drafts.read_sheet(pack, hexmap)])
    held = files.holdings(plan)
    draft.settings["title"] = hexmap.settings.title
    draft.settings["description"] = f"Fiction: an invented war on real ground.{f' {held}.' if held else ''}"
    added = map_drafts.sheet_files(pack, map_drafts.read_sheet(pack, hexmap), draft.sheets[0])
    return made | {f"{legend.folder}/{name}": text for name, text in added.items()} | drafter.files(draft, SCENARIO)


def packed(plan: Plan) -> dict[str, bytes]:
    """By name. It has been checked as `wartable pack check` would."""
    title, folder, shade = registry.title(plan.legend.game), plan.legend.folder, relief.shade(plan)
    made = {f"{folder}/{name}": text for name, text in ({COAST: components.NO_COAST} | files.written(plan)).items()}
    made[MANIFEST] = tomli_w.dumps({"game": title.id, "format": PACK_FORMAT})
    picture = f"{folder}/relief.webp"
    made = _with_starter(plan, title, made | {picture: picture_text(picture, shade)})
    if faults := checking.faults(title, made):
        raise WartableError(f"{title.title} cannot be played on this map: {faults[0]}")
    board = registry.setup_with(title.id, made, SCENARIO).rules.board()
    made[PREVIEW] = Printed(board, natural_width(board), True, {board.sheets[0].relief: shade}).picture()
    made[RECIPE] = tomli_w.dumps(msgspec.to_builtins(plan.recipe))
    return {name: text.encode() for name, text in sorted(made.items())} | {picture: shade}


def check_target(target: Path, force: bool) -> None:
    try:
        if target.exists() and not target.is_dir():
            raise BadFile(f"{target} is not a folder")
        if not force and target.exists() and any(target.iterdir()):
            raise BadFile(f"{target} is not empty. Name another folder, or give --force")
    except OSError as error:
        raise BadFile(f"Cannot write {target}: {error.strerror}") from error


def write(contents: dict[str, bytes], target: Path) -> None:
    for name, content in contents.items():
        try:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadFile(f"Cannot write {target}: {error.strerror}") from error
        write_bytes(target / name, content)
