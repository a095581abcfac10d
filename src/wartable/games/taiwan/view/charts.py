"""The board's fixed parts: the sheet, the display, the terrain key and the charts, with where each value came from."""

from wartable.engine.layout import cells, house_values
from wartable.engine.views import Board, Chart, ChartCell
from wartable.games.taiwan import STYLES, TITLE
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.tables import FACES, LAST_COLUMN, RATIOS
from wartable.games.taiwan.sides import SIDES
from wartable.games.taiwan.view import display, overlays, terrain, war_charts
from wartable.games.taiwan.view.chart_parts import Die, die_chart, modifiers, rows_of, sources_of, valued, worded
from wartable.games.taiwan.view.counter_mix import counter_mix
from wartable.games.taiwan.view.counters import has_house_ratings
from wartable.games.taiwan.view.primer import primer
from wartable.games.taiwan.view.terrain import GAIT_NAMES, name_of
from wartable.packs.tables import Provenance

SERIES = (
    "The publisher's series rules were not to hand. Most rules whose numbers begin with S are our reconstruction, "
    "from the game's own rulebook and public sources, and the rule reference marks each."
)
DICE = {
    "weather": Die("Weather", "S4.0-b"),
    "standard_adf": Die(
        "Air defence fire",
        "S6.5-a",
        "The fliers' air situation",
        (
            "A1 and A2 cancel one and two points of support. A2L also destroys an air point or a step (S6.5-b).",
            "Any result turns lifted troops back (S6.5-c).",
        ),
    ),
    "paradrop": Die(
        "Paradrop",
        "S8.5.2-a",
        "Terrain",
        ("A disrupted unit cannot attack, and is less efficient (S8.5.2-c).",),
        {"loss": "Step loss"},
    ),
    "sea_control": Die("Sea control", "S7.2-a"),
    "contested_sea_movement": Die(
        "Contested sea movement",
        "S8.5.6-d",
        notes=("A loaded AMPH takes the damage, and its troops lose as many steps (S8.5.6-f).",),
        words={"abort_or_1": "Turn back, or take 1 damage", "abort_or_2": "Turn back, or take 2 damage"},
    ),
    "mine_clearing": Die("Mine clearing", "S7.4.4-b", words={"cleared": "One point is cleared"}),
    "naval_return": Die("Turns until a sunk ship is replaced", "S27.4-a"),
}


def board(kit: Kit, scenario: str) -> Board:
    sheets = [] if kit.terms.air_naval_only else [terrain.sheet(kit)]
    on_land = [*_combat(kit), _terrain(kit), *_clearing(kit)] if sheets else []
    return Board(
        title=TITLE,
        scenario=scenario,
        sides=list(STYLES),
        sheets=sheets,
        terrain=[entry for sheet in sheets for entry in terrain.key(kit, sheet)],
        charts=[
            *(primer(kit) if kit.advanced else ()),
            *on_land,
            *(war_charts.of_the_air(kit) if kit.advanced else ()),
            *_dice(kit),
            *(war_charts.of_the_war(kit) if kit.advanced else _air_points(kit)),
            *_victory(kit),
            _figures(kit),
            *counter_mix(kit),
        ],
        lenses=overlays.lenses(kit),
        house=_house_values(kit),
        boxes=display.boxes(kit),
        displays=display.displays(kit),
        opening=display.opening(kit),
        die=len(FACES),
    )


def _combat(kit: Kit) -> list[Chart]:
    tables, numbers = kit.tables, kit.numbers
    by_terrain = sources_of(kit, "crt_columns.csv", lambda row: row.word("terrain", tables.terrain))
    by_roll = sources_of(kit, "crt.csv", lambda row: row.number("roll", -20, 30))
    columns = [[ChartCell(name_of(id)), *valued(by_terrain[id], row)] for id, row in tables.columns.items()]
    results = [[ChartCell(str(roll)), *valued(by_roll[roll], row)] for roll, row in tables.crt.items()]
    notes = [
        "A result is the steps that the attacker loses, then the defender. With R the defender retreats.",
        f"From column {numbers.overkill_column}, a defender with too few steps spares the attacker one (S9.7-c).",
    ]
    rounding = ["Round the odds down, and read the column for the defender's terrain."]
    capped = [f"Each side's support counts up to {numbers.support_cap} (S9.5-a)."]
    return [
        Chart("Combat results", "S9.7-a", [cells("Roll", *map(str, range(1, LAST_COLUMN + 1)))], results, notes),
        Chart("Combat columns", "S9.3-a", [cells("Terrain", *RATIOS)], columns, rounding),
        modifiers(kit, "shift", "Column shifts", "S9.4-b", ["A plus shifts to the right, for the attacker."]),
        modifiers(kit, "combat", "Combat modifiers", "S9.6-a", capped),
    ]


def _terrain(kit: Kit) -> Chart:
    gaits, rows = terrain.gaits(kit), []
    for id, each in kit.tables.terrain.items():
        prices = [[terrain.price(each, gait, storm) for storm in (False, True)] for gait in gaits]
        costs = [fair if fair == foul else f"{fair} ({foul})" for fair, foul in prices]
        if id == "sea" or {*costs} == {"+0"}:
            continue
        effects = [terrain.multiplier(times) if times != 1 else "" for times in (each.armor, each.mechanized)]
        effects.append("Yes" * each.favours_light)
        landings = [
            {"road": "On a road"}.get(each.airmobile, name_of(each.airmobile)),
            "Yes" if each.paradrop else "No",
        ]
        effects += landings if each.kind == "hex" else ["", ""]
        rows.append([ChartCell(name_of(id)), *valued(each.provenance, [*costs, *effects])])
    classes = [GAIT_NAMES[gait].capitalize() for gait in gaits]
    head = cells("Terrain", *classes, "Armor att.", "Mech. att.", "Light bonus", "Airmobile", "Paradrop")
    notes = [
        "Movement points; in brackets, those of a storm. Ground marked No is entered only along a road (S8.3.1-b).",
        "Armor and mechanized infantry gain nothing against either of the two, or against a city (S9.2-b).",
    ]
    return Chart("Terrain effects", "S8.3.1-a", [head], rows, notes)


def _clearing(kit: Kit) -> list[Chart]:
    numbers = kit.numbers
    sources = sources_of(kit, "clearing_markers.csv", lambda row: row.number("clearing_number"))
    rows = [[ChartCell(str(n)), *valued(sources[n], [count])] for n, count in kit.tables.clearing_markers.items()]
    notes = [
        "The hex is cleared if the modified die reaches the marker's number (S8.4.1-d).",
        f"A safe stack is {numbers.safe_urban} SP in an urban hex, {numbers.safe_city} in a city, "
        f"{numbers.safe_installation} at an installation and {numbers.safe_land_area} in a land area (S8.4.1-c).",
    ]
    return [
        Chart("Clearing markers", "S8.4.1-b", [cells("Number", "Markers")], rows, notes),
        modifiers(kit, "clearing", "Clearing: modifiers", "S8.4.1-d"),
    ]


def _dice(kit: Kit) -> list[Chart]:
    unused = {"sea_control": kit.terms.fixed_seas, "standard_adf": kit.advanced}
    return [chart for table, die in DICE.items() if not unused.get(table) for chart in die_chart(kit, table, die)]


def _air_points(kit: Kit) -> list[Chart]:
    numbers, turns, scale = kit.numbers, range(1, kit.terms.turns + 1), kit.terms.air.scale
    notes = [
        f"A lead of {numbers.advantage_lead} gives Advantage, {numbers.superiority_lead} Superiority and "
        f"{numbers.supremacy_lead} Supremacy (S6.2-a)."
    ]
    notes += [f"In this scenario each air point in hand counts as {scale} towards that lead (S6.2-b)."] * (scale > 1)
    if kit.fixed_air and not kit.switches.rolled_air_points:
        fixed = [kit.fixed_air[side] for side in SIDES]
        rows = [cells(str(turn), *(str(each[min(turn, len(each)) - 1]) for each in fixed)) for turn in turns]
        return [Chart("Air points", "18.2-m", [cells("Turn", *SIDES)], rows, notes)]
    sources = sources_of(kit, "air_points.csv", lambda row: (row.word("side", SIDES), row.number("turn")))
    spans = {"0-2": 0, "3-6": 3, "7-9": 7}
    rows = [cells(str(turn)) for turn in turns]
    for side, table in kit.tables.air_points.items():
        for turn, row in zip(turns, rows, strict=True):
            listed = min(turn, len(table))
            row += valued(sources[side, listed], [table[listed - 1][face] for face in spans.values()])
    head = cells("Turn", *(f"{side} {span}" for side in SIDES for span in spans))
    return [Chart("Air points", "S6.1-a", [head], rows, notes)]


def _victory(kit: Kit) -> list[Chart]:
    if aims := kit.aims:
        rows = [
            cells("PRC major", f"The PRC holds {aims.major} ports or urban hexes", aims.rule),
            cells("PRC minor", f"It holds {aims.minor}", aims.rule),
            cells("Draw", "Anything else", "18.2-u"),
            cells("Allied minor", "It holds one port and no urban hex", "18.2-t"),
            cells("Allied major", "It holds none", "18.2-s"),
        ]
        notes = [
            "The result moves a level to the PRC if no ROC unit is left (18.2-v), and a level to the Allies if they "
            "hold a hex where the PRC had a beachhead (18.2-w)."
        ]
        return [Chart("Victory levels", aims.rule, [cells("Result", "At the end", "Rule")], rows, notes)]
    points = [
        [
            ChartCell(worded(row.name("name"))),
            *valued(row.provenance(), [row.number("value")]),
        ]
        for row in rows_of(kit, "victory_points.csv")
    ]
    sources = sources_of(kit, "victory_levels.csv", lambda row: row.name("level").lower())
    levels = [
        [ChartCell(name_of(level)), *valued("printed" if kit.terms.victory_levels else sources[level], [lead])]
        for lead, level in kit.victory_levels
    ]
    sudden = kit.terms.automatic_victory_vp
    notes = [f"A side that leads by {sudden} rolls each turn for an automatic victory (S12.2-a)."] * (sudden > 0)
    return [
        Chart("Victory points", "S12.1-a", [cells("For", "Points")], points, []),
        *[Chart("Victory levels", "S12.3-a", [cells("Result", "From a lead of")], levels, notes)]
        * (not kit.terms.air_naval_only),
    ]


def _figures(kit: Kit) -> Chart:
    rows = [
        [
            ChartCell(row.text("note") or name_of(row.name("name"))),
            *valued(row.provenance(), [row.number("value")]),
            ChartCell(row.text("rule")),
        ]
        for row in rows_of(kit, "numbers.csv") + (rows_of(kit, "diplomacy.csv") if kit.advanced else [])
    ]
    return Chart("Limits and ranges", "", [cells("Figure", "Value", "Rule")], rows, [])


def _house_values(kit: Kit) -> list[str]:
    tables = kit.tables

    def rows(*files: str) -> list[Provenance]:
        return [row.provenance() for file in files for row in rows_of(kit, file)]

    parts: dict[str, list[Provenance]] = {
        "counters' ratings": ["house" if has_house_ratings(kit, unit) else "public" for unit in kit.units],
        "rows of the combat and terrain charts": rows("crt.csv", "crt_columns.csv", "terrain.csv"),
        "rows of the die charts": rows("dice.csv", "clearing_markers.csv"),
        "modifiers": [each.provenance for table in tables.modifiers.values() for each in table.values()],
        "limits and ranges": rows("numbers.csv"),
        "links of the naval display": [link.provenance for link in kit.display.links],
    }
    if kit.advanced:
        parts["rows of the advanced game's other charts"] = war_charts.provenances(kit)
    elif kit.switches.rolled_air_points or not kit.fixed_air:
        parts["rows of air points"] = rows("air_points.csv")
    if not kit.aims:
        parts["victory points and levels"] = rows("victory_points.csv", "victory_levels.csv")
    return [SERIES, *house_values(kit.island.map.provenances, parts)]
