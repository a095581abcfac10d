"""The charts, the terrain key and the note on house values."""

from collections.abc import Iterable

from wartable.engine.layout import cells, house_values
from wartable.engine.views import Board, Chart, ChartCell, TerrainEntry
from wartable.games.ww3 import STYLES
from wartable.games.ww3.events.wording import COLUMNS, MODIFIERS, signed
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.charts import GAITS, GOINGS, GRADES, SEASONS, Terrain
from wartable.games.ww3.kit.charts import MODIFIERS as KEYS
from wartable.games.ww3.lists import figure
from wartable.packs.tables import Provenance
from wartable.packs.words import keyword

GAIT_NAMES = "Foot", "Jungle-trained foot", "Wheels and half-tracks", "Tracks"
COVERS = {"none": "No cover", "crest": "Cover behind its crest", "cover": "Cover", "hard": "Hard cover"}
OPTIONS = {
    "A": "Move",
    "B": "Fire, halted",
    "C": "Half move, then fire",
    "D": "Fire, then half move",
    "E": "Full move, then fire",
    "F": "Fire, then full move",
    "G": "Load or unload foot",
}


def board(kit: Kit, scenario: str) -> Board:
    key = [TerrainEntry(kind, terrain.name, _effect(terrain)) for kind, terrain in kit.charts.terrain.items()]
    parts = {
        "types of stand": list(kit.armoury.provenance.values()),
        "prices": _provenances(kit, "points.csv", "item"),
        "battle groups": _provenances(kit, "battle_groups.csv", "id"),
        "distances and limits": _provenances(kit, "numbers.csv", "name"),
    }
    house = ["The scenarios are ours.", *house_values(set(), parts)]
    if any(row.text("house_placement") for row in kit.pack.table("effect.csv", "shooter")):
        house.append("The score for effect is a reconstruction: the digits are printed, and the dashes placed by us.")
    return Board("World War 3", scenario, list(STYLES), [], key, [*_fire(kit), *_movement(kit), *_rest(kit)], house)


def _provenances(kit: Kit, file: str, column: str) -> list[Provenance]:
    return [row.provenance() for row in kit.pack.table(file, column)]


def _effect(terrain: Terrain) -> str:
    going = [f"{name}: {GOINGS[terrain.going[gait]]}" for gait, name in zip(GAITS, GAIT_NAMES, strict=True)]
    return f"{going[0]}. {going[2]}. {going[3]}. By road: {GOINGS[terrain.on_road]}. {COVERS[terrain.cover]}."


def _chart(title: str, rule: str, head: Iterable[str], rows: Iterable[Iterable[object]], *notes: str) -> Chart:
    return Chart(title, rule, [cells(*head)], [cells(*map(str, row)) for row in rows], list(notes))


def _modifiers(kit: Kit, *keys: str) -> str:
    return "; ".join(f"{signed(kit.charts.modifiers[key])} {MODIFIERS[key][0]}" for key in keys) + "."


def _fire(kit: Kit) -> list[Chart]:
    charts, rows = kit.charts, {keyword(row.text("shooter")): row for row in kit.pack.table("effect.csv", "shooter")}
    effect = []
    for id, weapon in charts.weapons.items():
        row = rows[keyword(id)]
        placed = row.words("house_placement", COLUMNS)
        scores = [
            ChartCell(str(weapon.scores.get(column, "\N{EN DASH}")), "house" if column in placed else row.provenance())
            for column in COLUMNS
        ]
        effect.append(
            [ChartCell(weapon.name), *scores, ChartCell("Off table" if weapon.range is None else f"{weapon.range:,} m")]
        )
    scoring = (
        "moving_fire",
        "cover",
        "atgw_cover",
        "hard_cover",
        "shooter_pinned",
        "shooter_repulsed",
        "flank",
        "rear",
    )
    results = (
        "shortfall",
        "excess",
        "target_suppression",
        "light_mortars",
        "transport",
        "armoured_aircraft",
        "ew",
        "night_no_radar",
    )
    numbers = kit.numbers
    return [
        Chart(
            "Score for effect",
            "effect-a",
            [cells("Shooter", *COLUMNS, "Range")],
            effect,
            [
                f"Targets: {'; '.join(f'{column}, {name}' for column, (name, _) in COLUMNS.items())}.",
                f"To the score: {_modifiers(kit, *scoring, 'flank_skirts_other', 'flank_skirts_infantry')}",
            ],
        ),
        _chart(
            "Results",
            "results-b",
            ["Modified die", *(f"Grade {grade}" for grade in GRADES)],
            [
                [die, *(charts.results[grade][n].capitalize() or "\N{EN DASH}" for grade in GRADES)]
                for n, die in enumerate(["1 or less", *"234567", "8 or more"])
            ],
            f"To the die, for each pip or marker where that applies: {_modifiers(kit, *results)}",
        ),
        _chart(
            "Detection",
            "detection-b",
            ["Target", f"{numbers.near_score} or more within", f"{numbers.far_score} or more within"],
            [
                [
                    f"{target.replace('_', ' ').capitalize()}, {'moving' if moving else 'halted'}, "
                    f"{'in cover' if covered else 'in the open'}",
                    *(f"{band:,} m" if band else "Contact" for band in bands),
                ]
                for (target, covered, moving), bands in charts.detection.items()
            ],
            f"To the die: {_modifiers(kit, 'halted_or_fire_marker')}",
            f"Initiative: {_modifiers(kit, *KEYS['initiative_die'])}",
            f"A stand that leads by {numbers.sole_lead} or more shoots alone.",
        ),
    ]


def _movement(kit: Kit) -> list[Chart]:
    charts = kit.charts
    return [
        _chart(
            "Tactical options",
            "tactical-a",
            ["Option", "What it is", "Tactical points"],
            [[letter, OPTIONS[letter], tactic.points] for letter, tactic in charts.tactics.items()],
            *(
                f"{name}: {cost.points} CP"
                + f", and 1 more for each {cost.step:,} m from the HQ" * bool(cost.step)
                + "."
                for name, cost in zip(
                    (
                        "A march",
                        "A flight on station",
                        "A strike",
                        "Close support",
                        "An option",
                        "Halting a broken stand",
                    ),
                    charts.costs.values(),
                    strict=True,
                )
            ),
        ),
        _chart(
            "Movement",
            "move-a",
            ["Stand", "March, good", "March, bad", "Tactical, good", "Tactical, bad"],
            [
                [name.replace("_", " ").capitalize(), *(f"{metres:,} m" for metres in (*march, *charts.moves[name]))]
                for name, march in charts.marches.items()
            ],
        ),
        _chart(
            "Going",
            "terrain-s",
            ["Terrain", *GAIT_NAMES, "By road", "Cover"],
            [
                [t.name, *(GOINGS[t.going[gait]] for gait in GAITS), GOINGS[t.on_road], COVERS[t.cover]]
                for t in charts.terrain.values()
            ],
        ),
    ]


def _rest(kit: Kit) -> list[Chart]:
    charts, armoury, numbers = kit.charts, kit.armoury, kit.numbers
    return [
        _chart(
            "Grades",
            "grade-a",
            ["Grade", "Command dice", "Tactical points", "Morale passes on", "Price"],
            [
                [
                    letter,
                    g.dice if g.dice <= g.kept else f"Lowest {g.kept} of {g.dice}",
                    g.tactical_points,
                    g.morale,
                    f"\N{MULTIPLICATION SIGN}{figure(g.multiplier)}",
                ]
                for letter, g in charts.grades.items()
            ],
            f"Command points: {_modifiers(kit, 'mobile', 'cautious')}",
            f"A group tests with {numbers.test_repulsed} stands repulsed, or {numbers.test_pinned} pinned or repulsed.",
        ),
        _chart(
            "Climate",
            "terrain-d",
            ["Zone", *"123456", "Major town on", "Minor dice", *(f"Adverse in {season}" for season in SEASONS)],
            [
                [name.capitalize(), *z.majors, z.town_score, z.minor_dice, *z.weather.values()]
                for name, z in charts.zones.items()
            ],
            "O is open ground, H highland, LFA a large forest and SFH steep forested highland.",
        ),
        _chart(
            "Stands",
            "vehicles-a",
            ["Type", "Nation", "Target class", "Weapons", "Speed", "Points at grade C"],
            [
                [
                    make.name,
                    make.nation,
                    make.special or make.column,
                    ", ".join(charts.weapons[weapon].name for weapon in make.weapons),
                    make.mobility.replace("_", " "),
                    figure(armoury.price(make)),
                ]
                for make in armoury.makes.values()
            ],
        ),
    ]
