"""Makes each of our maps again from its recipe, and compares it with the one in the game's pack.

It needs the maps extra. It fails if any row that the rules read differs.
"""

import argparse
import csv
import io
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from wartable.board.hexmap import COAST, Coast, Settings
from wartable.engine import registry
from wartable.mapmaker import files, method, recipe, relief
from wartable.mapmaker.recipe import Recipe
from wartable.mapmaker.sources import OpenData
from wartable.packs.guard import unguarded
from wartable.packs.pack import Pack

RECIPES = Path(recipe.__file__).with_name("recipes")
FOLDERS = {"showdown": "map", "meghna": "meghna", "ipw-west": "west", "ipw-east": "east", "taiwan": "map"}
RULED = ("hexes.csv", "hexsides.csv", "places.csv")
SPOT = ("x", "y")  # where a hex's symbols are drawn
RELIEF = "relief.webp"


def rows(text: str, without: tuple[str, ...] = ()) -> Counter[str]:
    """Each by its filled cells. Neither the order of rows nor that of a hex's features matters."""
    found: Counter[str] = Counter()
    for row in csv.DictReader(io.StringIO(text)):
        row["features"] = " ".join(sorted(row.get("features", "").split()))
        found[
            ", ".join(f"{column} {unguarded(cell)}" for column, cell in row.items() if cell and column not in without)
        ] += 1
    return found


def overridden(given: Recipe) -> str:
    """The rows whose ground the recipe states outright. A note or a provenance is not ground."""
    hexes = sum(bool(each.terrain or each.country or each.features or each.without) for each in given.hexes.values())
    forced = sum(place.hex is not None for place in given.places)
    banks = sum(bool(each.bank) for each in given.hexes.values()) + sum(bool(each.bank) for each in given.places)
    return f"{hexes} hexes, {len(given.hexsides)} hexsides, the hex of {forced} places, and {banks} river banks"


def drawing(made: Pack, picture: bytes, folder: Path) -> str:
    """How near the files that are only drawn come."""
    kept = Pack({name: (folder / name).read_text("utf-8") for name in made.files})
    new, old = (rows(pack.files["labels.csv"]) for pack in (made, kept))
    shades = [np.array(Image.open(file).convert("L"), float) for file in (io.BytesIO(picture), folder / RELIEF)]
    words = f"{(new & old).total()} of {old.total()} labels the same; "
    new, old = (rows(pack.files["hexes.csv"]) for pack in (made, kept))
    words += f"{(old - new).total()} spots moved; "
    words += f"relief within {abs(shades[0] - shades[1]).mean():.1f} greys of 255 on average"
    if COAST in made.files:
        a, b = (
            shapely.union_all(
                [shapely.Polygon(rings[0], rings[1:]).buffer(0) for rings in pack.drawing(COAST, Coast).land]
            )
            for pack in (made, kept)
        )
        words += f"; {(a & b).area / (a | b).area:.2%} of the land shared"
    return words


def compare(name: str, earth: OpenData, write: bool) -> bool:
    given = recipe.read(RECIPES / f"{name}.toml")
    folder = registry.title(given.game).folder / FOLDERS[name]
    plan = method.follow(given, earth)
    made, picture = Pack(files.written(plan)), relief.shade(plan)
    if write:
        folder.mkdir(exist_ok=True)
        for file, data in ({file: text.encode() for file, text in made.files.items()} | {RELIEF: picture}).items():
            (folder / file).write_bytes(data)
    kept = Pack({file: (folder / file).read_text("utf-8") for file in ("map.toml", *RULED)})
    differences = []
    for file in RULED:
        new, old = rows(made.files[file], SPOT), rows(kept.files[file], SPOT)
        differences += [f"{file} has: {row}" for row in old - new] + [f"{file} made: {row}" for row in new - old]
    a, b = (pack.settings("map.toml", Settings) for pack in (made, kept))
    keys = ("title", "subtitle", "km_per_hex", "north", "grid", "picture")
    differences += [f"map.toml: {key} differs" for key in keys if getattr(a, key) != getattr(b, key)]
    total = sum(rows(kept.files[file]).total() for file in RULED)
    print(f"{name}: {total:,} rows, {len(differences)} differences. Overridden: {overridden(given)}")
    print(*(f"  {line}" for line in (drawing(made, picture, folder), *differences)), sep="\n")
    return not differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", metavar="MAP", help=f"of {', '.join(FOLDERS)} (default: all)")
    parser.add_argument("--write", action="store_true", help="first replace the pack's files with the new ones")
    arguments = parser.parse_args()
    if unknown := set(arguments.maps) - FOLDERS.keys():
        parser.error(f"there is no recipe for {min(unknown)}")
    earth = OpenData()
    same = [compare(name, earth, arguments.write) for name in arguments.maps or FOLDERS]
    sys.exit(not all(same))


if __name__ == "__main__":
    main()
