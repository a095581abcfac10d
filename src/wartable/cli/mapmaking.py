"""`wartable map`: a playable hex map of any region."""

import csv
import io
import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from wartable.cli.output import AsJson, GameId, print_json, say
from wartable.engine import registry
from wartable.engine.wording import count
from wartable.errors import WartableError
from wartable.extras import needs
from wartable.mapmaker import recipe as recipes
from wartable.mapmaker.legends import legend_of
from wartable.mapmaker.recipe import Recipe
from wartable.packs.faults import Faulty
from wartable.packs.settings import fitted

FLAGS = {"hex_km": "--hex"}  # where a flag is not named as its key is
EXTENT = {"box": ("centre", "size", "corners", "centre_hex"), "centre": ("box",), "size": ("corners",)}  # it replaces


def _numbers(text: str) -> list[float] | None:
    try:
        return [float(part) for part in text.lower().replace("x", ",").replace("\N{MINUS SIGN}", "-").split(",")]
    except ValueError:
        return None


def _extent(box: str | None, centre: str | None, size: str | None) -> dict[str, Any]:
    given: dict[str, Any] = {}
    if box is not None:
        given["box"] = _numbers(box)
        if len(given["box"] or ()) != 4:
            raise WartableError("--box is four numbers, SOUTH,WEST,NORTH,EAST, such as -35.5,-59,-30,-53")
    if centre is not None:
        given["centre"] = _numbers(centre) or centre
        if given["centre"] != centre and len(given["centre"]) != 2:
            raise WartableError("--centre is a town's name, or LAT,LON, such as -33.9,18.4")
    if size is not None:
        lengths = _numbers(size.lower().removesuffix("km")) or []
        if len(lengths) not in (1, 2):
            raise WartableError("--size is kilometres across and down, such as 600x450, or one number for both")
        given["size"] = [lengths[0], lengths[-1]]
    return given


def _recipe(game: str, path: Path | None, flags: dict[str, Any]) -> Recipe:
    """Flags take the place of what the file says."""
    base = msgspec.to_builtins(recipes.read(path) if path else Recipe(game))
    if base["game"] != game:
        raise WartableError(f"{path} is a recipe for {base['game']!r}, not {game!r}")
    replaced = {key for flag in flags for key in EXTENT.get(flag, ())}
    try:
        return fitted("", {key: value for key, value in base.items() if key not in replaced} | flags, Recipe)
    except Faulty as error:
        key = error.faults[0].column.partition(".")[0]
        raise WartableError(f"{FLAGS.get(key, f'--{key}')}: {error.faults[0].problem}") from error


def _tally(table: bytes, column: str) -> dict[str, int]:
    return dict(Counter(row[column] for row in csv.DictReader(io.StringIO(table.decode()))).most_common())


def make_map(
    game: GameId,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The folder for the new pack.")],
    box: Annotated[str | None, typer.Option(metavar="S,W,N,E", help="The region's edges, in degrees.")] = None,
    centre: Annotated[
        str | None, typer.Option("--centre", metavar="PLACE", help='LAT,LON, or a town: "Cordoba, Spain".')
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="KM[xKM]", help="Across and down, round the centre.")] = None,
    hex_km: Annotated[
        float | None, typer.Option("--hex", metavar="KM", help="A hex's width, 4 to 60. Default: the game's own.")
    ] = None,
    india: Annotated[
        str | None, typer.Option(metavar="LAND", help="What that side holds: countries with commas, or a half (east).")
    ] = None,
    pakistan: Annotated[str | None, typer.Option(metavar="LAND", help="Likewise.")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Of the map and its scenario.")] = None,
    recipe: Annotated[Path | None, typer.Option(metavar="FILE", help="A recipe, for all this and more.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite what is there.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a hex map of any region from open data, as a pack with a first scenario."""
    legend = legend_of(registry.title(game).id)
    held = {"india": india, "pakistan": pakistan}
    flags = {side: [name.strip() for name in names.split(",")] for side, names in held.items() if names is not None}
    others = {key: value for key, value in {"hex_km": hex_km, "title": title}.items() if value is not None}
    given = _recipe(legend.game, recipe, _extent(box, centre, size) | flags | others)
    with needs("maps", "Making a map"):
        from wartable.mapmaker import files, method, packing, sources

    packing.check_target(out, force)
    plan = method.follow(given, sources.OpenData())
    contents = packing.packed(plan)
    packing.write(contents, out)
    terrain, hexsides, places = (
        _tally(contents[f"{legend.folder}/{name}.csv"], column)
        for name, column in (("hexes", "terrain"), ("hexsides", "kind"), ("places", "kind"))
    )
    rivers = sorted({reach.name for reach in plan.rivers.values()} - {""})
    if as_json:
        about = {"game": legend.game, "pack": str(out), "scenario": packing.SCENARIO, "title": files.title(plan)}
        ground = {"hex_km": plan.hex_km, "hexes": len(plan.cells), "sides": plan.holdings, "terrain": terrain}
        print_json(about | ground | {"hexsides": hexsides, "places": places, "rivers": rivers, "files": [*contents]})
        return
    say(f"{files.title(plan)}: {len(plan.cells):,} hexes of {plan.hex_km:g} km, from {plan.corners}.", style="bold")
    lines = {
        "Sides": files.holdings(plan),
        "Terrain": ", ".join(f"{hexes} {kind.replace('_', ' ')}" for kind, hexes in terrain.items()),
        "Places": f"{count(sum(places.values()), 'place')}, joined by the cheapest paths and not by real roads",
        "Rivers": ", ".join(rivers),
        "Heights": "on a 1 km grid" if plan.survey.is_fine else "on a 9 km grid; finer relief is decoration",
        "Picture": str(out / packing.PREVIEW),
    }
    for lead, words in lines.items():
        if words:
            say(words, f"{lead}:".ljust(9))
    say("Upload the folder in the lobby to play it, or watch the computer play it:")
    say(f"wartable simulate {legend.game} --pack {shlex.quote(str(out))} --games 1", "  ")
