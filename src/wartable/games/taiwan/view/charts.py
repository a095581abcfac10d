"""The board's fixed parts: the sheet, the display, the terrain key and the charts, with where each value came from."""

from collections import Counter
from collections.abc import Callable, Iterable

from wartable.engine.layout import cells, house_values
from wartable.engine.views import Board, Chart, ChartCell, SideStyle
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit, stacking_points
from wartable.games.taiwan.kit.tables import FACES, LAST_COLUMN, RATIOS, Band
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES
from wartable.games.taiwan.view import display, terrain
from wartable.games.taiwan.view.counters import has_house_ratings, ratings, source
from wartable.games.taiwan.view.terrain import GAIT_NAMES, name_of
from wartable.packs.tables import Provenance, Row

TITLE = "Next War: Taiwan"
STYLES = (SideStyle(PRC, "P", "#c23b32", article=True), SideStyle(ALLIES, "A", "#2f5fa8", article=True, plural=True))

SERIES = (
    "The publisher's series rules were not to hand. Most rules whose numbers begin with S are our reconstruction, "
    "from the game's own rulebook and public sources, and the rule reference marks each."
)
# The files whose rows are read again for their provenance, and the columns by which each one's header is found.
HEADERS = {
    "crt.csv": ("roll", "c1"),
    "crt_columns.csv": ("terrain", *RATIOS),
    "terrain.csv": ("terrain", "kind"),
    "dice.csv": ("table", "result"),
    "clearing_markers.csv": ("clearing_number", "markers"),
    "air_points.csv": ("turn", "side"),
    "numbers.csv": ("name", "value"),
    "victory_points.csv": ("name", "value"),
    "victory_levels.csv": ("level", "min_lead"),
}
RESULTS = {
    "-": "No effect",
    "prc": "PRC",
    "allied": "Allied",
    "abort_or_1": "Turn back, or take 1 damage",
    "abort_or_2": "Turn back, or take 2 damage",
    "loss": "Step loss",
    "cleared": "One point is cleared",
}
# Each die chart's title, rule, what its columns are, and notes.
DICE = {
    "weather": ("Weather", "S4.0-b", "", []),
    "standard_adf": (
        "Air defence fire",
        "S6.5-a",
        "The fliers' air situation",
        [
            "A1 and A2 cancel one and two points of support. A2L also destroys an air point or a step (S6.5-b).",
            "Any result turns lifted troops back (S6.5-c).",
        ],
    ),
    "paradrop": (
        "Paradrop",
        "S8.5.2-a",
        "Terrain",
        ["A disrupted unit cannot attack, and is less efficient (S8.5.2-c)."],
    ),
    "sea_control": ("Sea control", "S7.2-a", "", []),
    "contested_sea_movement": (
        "Contested sea movement",
        "S8.5.6-d",
        "",
        ["A loaded AMPH takes the damage, and its troops lose as many steps (S8.5.6-f)."],
    ),
    "mine_clearing": ("Mine clearing", "S7.4.4-b", "", []),
    "naval_return": ("Turns until a sunk ship is replaced", "S27.4-a", "", []),
}


def board(kit: Kit, scenario: str) -> Board:
    sheet = terrain.sheet(kit)
    return Board(
        title=TITLE,
        scenario=scenario,
        sides=list(STYLES),
        sheets=[sheet],
        terrain=terrain.key(kit, sheet),
        charts=[
            *_combat(kit),
            _terrain(kit),
            *_clearing(kit),
            *_dice(kit),
            *_air_points(kit),
            *_victory(kit),
            _figures(kit),
            *_counter_mix(kit),
        ],
        house=_house_values(kit),
        boxes=display.boxes(kit),
        displays=display.displays(kit),
        opening=display.opening(kit),
        die=len(FACES),
    )


def _valued(provenance: Provenance, values: Iterable[object]) -> list[ChartCell]:
    return [ChartCell(str(value), provenance if value != "" else None) for value in values]


def _rows(kit: Kit, file: str) -> list[Row]:
    return kit.pack.table(file, *HEADERS[file])


def _sources(kit: Kit, file: str, key: Callable[[Row], object]) -> dict[object, Provenance]:
    return {key(row): row.provenance() for row in _rows(kit, file)}


def _modifiers(kit: Kit, table: str, title: str, rule: str, notes: Iterable[str] = ()) -> Chart:
    rows = [
        [ChartCell(each.label), ChartCell(f"{each.value:+d}", each.provenance), ChartCell(each.rule)]
        for each in kit.tables.modifiers[table].values()
    ]
    return Chart(title, rule, [cells("For", "Columns" if table == "shift" else "Die", "Rule")], rows, [*notes])


def _combat(kit: Kit) -> list[Chart]:
    tables, numbers = kit.tables, kit.numbers
    by_terrain = _sources(kit, "crt_columns.csv", lambda row: row.word("terrain", tables.terrain))
    by_roll = _sources(kit, "crt.csv", lambda row: row.number("roll", -20, 30))
    columns = [[ChartCell(name_of(id)), *_valued(by_terrain[id], row)] for id, row in tables.columns.items()]
    results = [[ChartCell(str(roll)), *_valued(by_roll[roll], row)] for roll, row in tables.crt.items()]
    notes = [
        "A result is the steps that the attacker loses, then the defender. With R the defender retreats.",
        f"From column {numbers.overkill_column}, a defender with too few steps spares the attacker one (S9.7-c).",
    ]
    rounding = ["Round the odds down, and read the column for the defender's terrain."]
    capped = [f"Each side's support counts up to {numbers.support_cap} (S9.5-a)."]
    return [
        Chart("Combat results", "S9.7-a", [cells("Roll", *map(str, range(1, LAST_COLUMN + 1)))], results, notes),
        Chart("Combat columns", "S9.3-a", [cells("Terrain", *RATIOS)], columns, rounding),
        _modifiers(kit, "shift", "Column shifts", "S9.4-b", ["A plus shifts to the right, for the attacker."]),
        _modifiers(kit, "combat", "Combat modifiers", "S9.6-a", capped),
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
        rows.append([ChartCell(name_of(id)), *_valued(each.provenance, [*costs, *effects])])
    classes = [GAIT_NAMES[gait].capitalize() for gait in gaits]
    head = cells("Terrain", *classes, "Armor att.", "Mech. att.", "Light bonus", "Airmobile", "Paradrop")
    notes = [
        "Movement points; in brackets, those of a storm. Ground marked No is entered only along a road (S8.3.1-b).",
        "Armor and mechanized infantry gain nothing against either of the two, or against a city (S9.2-b).",
    ]
    return Chart("Terrain effects", "S8.3.1-a", [head], rows, notes)


def _clearing(kit: Kit) -> list[Chart]:
    numbers = kit.numbers
    sources = _sources(kit, "clearing_markers.csv", lambda row: row.number("clearing_number"))
    rows = [[ChartCell(str(n)), *_valued(sources[n], [count])] for n, count in kit.tables.clearing_markers.items()]
    notes = [
        "The hex is cleared if the modified die reaches the marker's number (S8.4.1-d).",
        f"A safe stack is {numbers.safe_urban} SP in an urban hex, {numbers.safe_city} in a city, "
        f"{numbers.safe_installation} at an installation and {numbers.safe_land_area} in a land area (S8.4.1-c).",
    ]
    return [
        Chart("Clearing markers", "S8.4.1-b", [cells("Number", "Markers")], rows, notes),
        _modifiers(kit, "clearing", "Clearing: modifiers", "S8.4.1-d"),
    ]


def _spans(bands: list[Band]) -> dict[str, ChartCell]:
    """The rolls that give each result."""
    spans: dict[str, ChartCell] = {}
    low: int | None = None
    for top, result, provenance in bands:
        if top is None:
            text = "Any" if low is None else f"{low} or more"
        else:
            text = f"{top} or less" if low is None else str(top) if low == top else f"{low} to {top}"
            low = top + 1
        spans[result] = ChartCell(f"{spans[result].text}, {text}" if result in spans else text, provenance)
    return spans


def _dice(kit: Kit) -> list[Chart]:
    charts = []
    for table, (title, rule, about, notes) in DICE.items():
        if kit.terms.fixed_seas and table == "sea_control":
            continue
        columns = {column: _spans(bands) for (name, column), bands in kit.tables.dice.items() if name == table}
        fullest_first = sorted(columns.values(), key=len, reverse=True)
        results = dict.fromkeys(result for spans in fullest_first for result in spans)
        words = [RESULTS.get(result, result[0].upper() + result[1:]) for result in results]
        rows = [
            [ChartCell(name_of(column) if about else "Roll"), *(spans.get(result, ChartCell("")) for result in results)]
            for column, spans in columns.items()
        ]
        charts.append(Chart(title, rule, [cells(about or "Result", *words)], rows, notes))
        if table in kit.tables.modifiers:
            charts.append(_modifiers(kit, table, f"{title}: modifiers", rule))
    return charts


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
    sources = _sources(kit, "air_points.csv", lambda row: (row.word("side", SIDES), row.number("turn")))
    spans = {"0-2": 0, "3-6": 3, "7-9": 7}
    rows = [cells(str(turn)) for turn in turns]
    for side, table in kit.tables.air_points.items():
        for turn, row in zip(turns, rows, strict=True):
            listed = min(turn, len(table))
            row += _valued(sources[side, listed], [table[listed - 1][face] for face in spans.values()])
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
    capitals = {"taipei": "Taipei", "sag": "SAG", "amph": "AMPH", "cv": "CV", "cvn": "CVN"}
    points = [
        [
            ChartCell(" ".join(capitals.get(word, word) for word in name_of(row.name("name")).split())),
            *_valued(row.provenance(), [row.number("value")]),
        ]
        for row in _rows(kit, "victory_points.csv")
    ]
    sources = _sources(kit, "victory_levels.csv", lambda row: row.name("level").lower())
    levels = [[ChartCell(name_of(level)), *_valued(sources[level], [lead])] for lead, level in kit.tables.levels]
    sudden = kit.terms.automatic_victory_vp
    notes = [f"A side that leads by {sudden} rolls each turn for an automatic victory (S12.2-a)."] * (sudden > 0)
    return [
        Chart("Victory points", "S12.1-a", [cells("For", "Points")], points, []),
        Chart("Victory levels", "S12.3-a", [cells("Result", "From a lead of")], levels, notes),
    ]


def _figures(kit: Kit) -> Chart:
    rows = [
        [
            ChartCell(row.text("note") or name_of(row.name("name"))),
            *_valued(row.provenance(), [row.number("value")]),
            ChartCell(row.text("rule")),
        ]
        for row in _rows(kit, "numbers.csv")
    ]
    return Chart("Limits and ranges", "", [cells("Figure", "Value", "Rule")], rows, [])


def _ground_line(unit: Unit) -> tuple[str, dict[str, str]]:
    """A kind of counter, and its figures by the pack's columns."""
    front, *back = ("-".join(map(str, ratings(unit, face))) + f", {face.efficiency}" for face in unit.faces)
    traits = [trait for trait in ("reserve", "marine", "airborne") if trait in unit.traits]
    kind = " ".join([unit.nation, *traits, unit.type.replace("lar", "LAR"), unit.size])
    gait, points = GAIT_NAMES[unit.gait].capitalize(), stacking_points(unit.faces[0].stack)
    return kind, {"mobility": gait, "stack": points, "attack": front, "red_attack": "".join(back)}


def _craft_line(unit: Unit) -> tuple[str, dict[str, str]]:
    face = unit.faces[0]
    reach, room = str(unit.range or ""), stacking_points(face.capacity) if face.capacity else ""
    return f"{unit.nation} {unit.type}", {"support": str(face.support), "range": reach, "capacity": room}


def _counter_mix(kit: Kit) -> list[Chart]:
    def line(unit: Unit) -> tuple[str, tuple[ChartCell, ...]]:
        kind, figures = _ground_line(unit) if unit.kind == "ground" else _craft_line(unit)
        return kind, tuple(
            cell for column, text in figures.items() for cell in _valued(source(kit, unit, column), [text])
        )

    def rows(ground: bool) -> list[list[ChartCell]]:
        alike = Counter(line(unit) for unit in kit.units if (unit.kind == "ground") == ground)
        return [[*cells(kind, str(alike[kind, rest])), *rest] for kind, rest in sorted(alike, key=lambda each: each[0])]

    notes = [
        "Along the foot of a counter: attack, defence and movement. Left of its symbol are its stacking points (SP), "
        "and in the hexagon its efficiency. The symbol has its formation's colour. A pale band marks the reduced side.",
        "Movement is plain for leg units, in a diamond for light infantry, in a circle for motorized units and in a "
        "black box for mechanized ones.",
    ]
    ground = cells("Unit", "Counters", "Moves as", "SP", "Full, efficiency", "Reduced")
    craft = cells("Piece", "Counters", "Support", "Range", "Carries (SP)")
    return [
        Chart("Ground units", "S2.1-a", [ground], rows(ground=True), notes),
        Chart("Ships and helicopters", "S7.3-a", [craft], rows(ground=False), []),
    ]


def _house_values(kit: Kit) -> list[str]:
    tables = kit.tables

    def rows(*files: str) -> list[Provenance]:
        return [row.provenance() for file in files for row in _rows(kit, file)]

    parts: dict[str, list[Provenance]] = {
        "counters' ratings": ["house" if has_house_ratings(kit, unit) else "public" for unit in kit.units],
        "rows of the combat and terrain charts": rows("crt.csv", "crt_columns.csv", "terrain.csv"),
        "rows of the die charts": rows("dice.csv", "clearing_markers.csv"),
        "modifiers": [each.provenance for table in tables.modifiers.values() for each in table.values()],
        "limits and ranges": rows("numbers.csv"),
        "links of the naval display": [link.provenance for link in kit.display.links],
    }
    if kit.switches.rolled_air_points or not kit.fixed_air:
        parts["rows of air points"] = rows("air_points.csv")
    if not kit.aims:
        parts["victory points and levels"] = rows("victory_points.csv", "victory_levels.csv")
    return [SERIES, *house_values(kit.island.map.provenances, parts)]
