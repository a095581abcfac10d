"""Maps and drafts as a designer might make them, from a seed, and games on them."""

import os
from functools import cache
from random import Random

import msgspec
from msgspec.structs import replace

import wartable
from wartable.board import grid
from wartable.board.sheet import Hexside, Place
from wartable.engine import registry
from wartable.engine.drafts import Draft, DraftUnit
from wartable.engine.game import Game
from wartable.engine.map_drafts import blank_sheet, pack_files

SOAK = int(os.environ.get("WARTABLE_SOAK", "1"))
GAMES = ("showdown", "ipw", "taiwan")


def drafter_of(setup):
    return setup.title.drafter(setup)


@cache
def stock(game, scenario=None):
    return drafter_of(registry.setup(game, scenario))


@cache
def _first_sheet(game):
    return stock(game).draft().sheets[0]


def blank(game, columns, rows, orientation=None):
    palette = stock(game).palette()
    terrain = next(brush.id for brush in palette.brushes if brush.layer == "terrain")
    return blank_sheet(_first_sheet(game), columns, rows, terrain, palette.countries, orientation)


def through_a_browser(draft):
    return msgspec.json.decode(msgspec.json.encode(draft), type=Draft)


def saved(drafter, draft):
    """The setup that a draft's files give."""
    files = pack_files(drafter, through_a_browser(draft), "new")
    return registry.setup_with(drafter.setup.title.id, files, "new", drafter.setup.options)


def started(game, sheet):
    return saved(stock(game), stock(game).starter([sheet]))


def wild(game, seed, largest=16):
    """Any shape, with blots of every terrain, ragged countries, holes, and some or none of each other thing."""
    random, brushes = Random(f"{game}/{seed}"), stock(game).palette().brushes
    sheet = blank(game, random.randint(5, largest), random.randint(4, largest), random.choice([None, "flat", "pointy"]))
    cells = {int(cell.hex): cell for cell in sheet.sheet.cells}

    def blot():
        return sorted(grid.within(random.choice([*cells]), random.randint(0, 2)) & cells.keys())

    def some(*layers):
        return [brush for brush in brushes if brush.layer in layers and not brush.details and random.random() < 0.6]

    if game != "taiwan":
        poles = {country: random.choice([*cells]) for country in ("India", "Pakistan", "Nepal")[: random.randint(1, 3)]}
        for hex, cell in cells.items():
            cells[hex] = replace(cell, country=min(poles, key=lambda country: grid.distance(hex, poles[country])))
    for brush in some("terrain")[: len(cells) // 12]:
        cells |= {hex: replace(cells[hex], terrain=brush.id) for hex in blot()}
    for hex in blot()[: random.choice([0, 0, 4])]:
        del cells[hex]
    land = [hex for hex, cell in cells.items() if cell.terrain not in ("sea", "neutral")]
    places, sides = {}, {}
    for brush in [b for b in brushes if b.layer == "place" and random.random() < 0.6] + some("feature"):
        for hex in random.sample(land, min(len(land), random.randint(1, 3))):
            if hex not in places and not cells[hex].features:
                feature = brush.id if brush.layer == "feature" else brush.feature
                cells[hex] = replace(
                    cells[hex], terrain=brush.terrain or cells[hex].terrain, features=(feature,) * bool(feature)
                )
                places |= (
                    {hex: Place(f"Place {len(places)}", grid.name(hex), brush.id)} if brush.layer == "place" else {}
                )
    for brush in some("river", "route", "line") if land else ():
        here = random.choice(land)
        for _ in range(random.randint(3, 30)):
            there = random.choice([near for near in grid.around(here) if near in land] or [here])
            if there != here:
                sides[grid.hexside(here, there), brush.layer] = Hexside(
                    *grid.names(grid.hexside(here, there)), brush.id, ""
                )
            here = there
    drawn = replace(
        sheet.sheet, cells=tuple(cells.values()), places=tuple(places.values()), hexsides=tuple(sides.values())
    )
    return replace(sheet, sheet=drawn)


def begun(setup, seed=1):
    return Game.begin(setup, seed)


def played(game, bot="staff", answers=None, seed=1):
    """The answers given. Without a limit, to the end."""
    player, given = wartable.bot(bot, seed=seed), []
    while not game.over and len(given) != answers:
        given.append(str(option := player.choose(game)))
        game.apply(option)
    return given


def scrambled(game, scenario, seed, largest=10):
    """A scenario moved to a wild map that may lack anything, with any units anywhere that the editor allows."""
    drafter, random = stock(game, scenario), Random(f"{game}/{seed}/units")
    draft, palette, sheet = through_a_browser(drafter.draft()), drafter.palette(), wild(game, seed, largest)
    draft.sheets = drafter.starter([sheet]).sheets if random.random() < 0.6 else [sheet]
    hexes = [cell.hex for cell in draft.sheets[0].sheet.cells]
    turns = random.randint(2, 3)
    draft.settings |= {"turns": turns} | {
        id: 1 + 98 * int(id[-1]) for id in draft.settings if id.startswith(("rows", "lines"))
    }
    draft.settings |= {
        d.id: random.sample(hexes, random.randint(0, 2))
        for d in palette.settings
        if d.kind == "hexes" and "objectives" in d.id
    }
    share = (
        random.choice([0, 0.2, 0.5, 1])
        if game == "taiwan"
        else random.choice([0, 0.05, 0.2]) * len(hexes) / len(draft.units)
    )
    draft.units = [unit for unit in draft.units if random.random() < share]
    for unit in draft.units:
        unit.place = random.choice(hexes) if (unit.place or "").isdecimal() else unit.place
    for n, template in enumerate(random.sample(palette.templates, random.choice([1, 8, 14]))):
        id = template.id if template.unique else f"{template.prefix}{90 + n}"
        place = random.choice([*hexes, *hexes, *(box.name for box in palette.boxes), None])
        turn = random.choice([None, None, None, 1, 2]) if template.arrives else None
        values = {
            name: random.choice([value, value, value, 0, 1, 9]) if isinstance(value, int) else value
            for name, value in template.values.items()
        }
        values |= {
            d.id: min(d.high, max(d.low, values[d.id]))
            for d in palette.unit_details
            if isinstance(values.get(d.id), int)
        }
        draft.units = [unit for unit in draft.units if unit.id != id] + [
            DraftUnit(id, template.id, place, turn, values)
        ]
    while faults := [fault for fault in drafter.faults(draft) if not fault.warning]:
        left = [
            unit
            for unit in draft.units
            if unit.id != faults[0].unit and (faults[0].unit or unit.place != faults[0].hex)
        ]
        assert len(left) < len(draft.units), faults[0]
        draft.units = left
    return drafter, draft
