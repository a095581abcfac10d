"""14.1 to 14.3: fire from aircraft, and at them."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.odds.fights import (
    Addend,
    Fight,
    Procedure,
    Roll,
    Spread,
    Sum,
    Upshot,
    exactly,
    prospect,
    reader,
    summed,
)
from wartable.engine.odds.forms import (
    STRONGEST,
    Given,
    OddsForm,
    OddsInput,
    choice,
    entries,
    flag,
    grouped,
    named,
    needed,
    number,
)
from wartable.engine.wording import signed
from wartable.games.ipw.calculator import sketch
from wartable.games.ipw.calculator.land import SURVIVAL
from wartable.games.ipw.calculator.sketch import TARGET, Piece
from wartable.games.ipw.events.air import Weapon, air_words, table_of
from wartable.games.ipw.kit.charts import AirResult, Table
from wartable.games.ipw.kit.tables import Tables
from wartable.games.ipw.rules import air_combat, strikes
from wartable.games.ipw.sides import INDIA, PAKISTAN
from wartable.games.ipw.state import State
from wartable.games.ipw.view import odds
from wartable.packs.tables import Provenance

TWO_DICE = 36
IRREGULARS = flag("irregulars", "Only guerrillas or special forces, in their friendly country", "10.1-f")


def _strength(label: str, rule: str) -> OddsInput:
    return needed(number("strength", label, rule, 4, 1, STRONGEST))


def strike(tables: Tables) -> Procedure:
    inputs = [*grouped("Attack", _strength("Strike ratings, added up", "14.3-j")), *grouped("Target", IRREGULARS)]
    form = OddsForm("strike", "Strike", "Aircraft or the Task Force against a hex.", "14.3-j", inputs, "strength=7")
    return Procedure(form, lambda given: _blow(tables, given, "strike", "aircraft"))


def standoff(tables: Tables) -> Procedure:
    inputs = [
        *grouped(
            "Attack",
            _strength("Strike rating or combat strength", "14.3-q"),
            choice("firer", "Firer", "14.3-q", {id: named(id) for id in tables.launchers}),
            flag("special", "Special weapons", "14.3-u"),
        ),
        *grouped("Target", IRREGULARS),
    ]
    help = "One unit's stand-off or special weapons."
    return Procedure(
        OddsForm("standoff", "Stand-off", help, "14.3-q", inputs, "strength=6 firer=land"),
        lambda given: _blow(tables, given, "special" if given["special"] else "standoff", given["firer"]),
    )


def _blow(tables: Tables, given: Given, weapon: Weapon, firer: str) -> Fight:
    make = sketch.make(given["strength"], firer, type=firer, flies=firer in ("aircraft", "strategic"))
    victim = sketch.make(1, *["guerrilla"] * given["irregulars"])
    pieces = [Piece(named(firer), INDIA, make, sketch.RING[0]), Piece("Target", PAKISTAN, victim)]
    state, blow = sketch.position(sketch.Patch(tables), pieces), strikes.Blow(weapon, (0,))
    preview, aim = odds.of_blow(state, TARGET, blow), strikes.aim(state, TARGET, blow)
    column, strength = preview.columns[0], summed("Strength", preview.attack)
    if aim.divisor > 1:
        strength.addends[:] = [Addend(f"{given['strength']} divided by {aim.divisor}", strength.total, "14.3-q")]
    where = column.heading + f", die {signed(aim.drm)}" * bool(aim.drm)
    roll = Roll(
        f"Column {where}", preview.terrain_rule, reader(column, lambda code: "14.3-v" if "C" in code else "14.3-k")
    )
    sources: dict[str, Sequence[Provenance]] = {
        f"the {preview.terrain.lower()}": table_of(state.kit, weapon).provenances,
        "the firer's divisor": [tables.launchers[firer].provenance] * (weapon == "standoff"),
        "die modifiers": [tables.modifiers["irregulars"].provenance] * bool(aim.drm),
    }
    reading = Sum("Column", column.heading, [Addend(preview.terrain, "", preview.terrain_rule)])
    sums = [strength, reading, summed("Die", preview.modifiers, signed)]
    return Fight(f"Strength {strength.total}: column {where}", sums, [roll.spread()], roll.resolve, [SURVIVAL], sources)


def _targets(tables: Tables) -> list[OddsInput]:
    rating = number("countermeasures", "Countermeasures", "14.1-d", 2, 0, 9)
    most, broken = tables.numbers.air_stacking, flag("broken", "Broken", "14.1-d")
    return grouped("Targets", entries("target", "Aircraft", "12.3-b", 0, most, rating, broken))


def superiority(tables: Tables) -> Procedure:
    inputs = [*grouped("Fire", _strength("Air superiority ratings, added up", "14.1-b")), *_targets(tables)]
    help = "One side's fire. Both sides roll before either result is applied (14.1-c)."
    form = OddsForm("air_superiority", "Air superiority", help, "14.1-b", inputs, "strength=7 target=2 target=3,broken")
    return Procedure(form, partial(_superiority, tables))


def _superiority(tables: Tables, given: Given) -> Fight:
    table = tables.air_superiority
    return _fire(_under_fire(tables, given), table, table.column(given["strength"]), "air superiority", "14.1-b")


def defence(tables: Tables) -> Procedure:
    firers = {"line": "A line unit", "air_defence": "An air defence unit", "none": "Nobody: attrition"}
    firer = choice(
        "firer", "Firer", "14.2-g", firers, help="A line unit is mechanized, conventional or helicopter (14.2-b)."
    )
    strength = number("strength", "Its combat strength", "14.2-g", 1, 0, STRONGEST)
    inputs, help = [*grouped("Fire", firer, strength), *_targets(tables)], "Fire from the ground, or attrition."
    form = OddsForm("air_defence", "Air defence", help, "14.2-g", inputs, "firer=air_defence strength=2 target=2")
    return Procedure(form, partial(_defence, tables))


def _defence(tables: Tables, given: Given) -> Fight:
    table, firer = tables.air_defence, Piece("Firer", INDIA, sketch.make(given["strength"], given["firer"]))
    state = _under_fire(tables, given, firer)
    if given["firer"] == "none":
        return _fire(state, table, table.column(group="others"), "air defence", "14.2-f")
    return _fire(state, table, air_combat.column_of(state, len(given["target"])), "air defence", "14.2-g")


def _under_fire(tables: Tables, given: Given, *firers: Piece) -> State:
    aircraft = [
        Piece(f"Aircraft {n}", PAKISTAN, make, broken=each["broken"])
        for n, each in enumerate(given["target"], 1)
        for make in [sketch.make(0, flies=True, countermeasures=each["countermeasures"])]
    ]
    return sketch.position(sketch.Patch(tables), [*aircraft, *firers])


def _fire(state: State, table: Table[AirResult], column: int, name: str, rule: str) -> Fight:
    def read(total: int) -> Upshot:
        result = table.result(column, total)
        return Upshot(str(result), air_words(result), "14.1-d", "attacker" if max(result) >= 0 else "neither")

    heading = table.heading(column)
    roll = Roll(f"Column {heading}", rule, read, dice=2)
    return Fight(
        f"Two dice in column {heading}",
        [Sum("Column", heading, [Addend(f"The {name} table", "", rule)])],
        [roll.spread(), *(_fate(state, table, column, unit) for unit in state.flying)],
        roll.resolve,
        ["A hit breaks an aircraft, or eliminates it if it is broken (CRT-a)."],
        {f"the {name} table": table.provenances},
    )


def _fate(state: State, table: Table[AirResult], column: int, unit: int) -> Spread:
    broken, lost = (exactly(chance, TWO_DICE) for chance in air_combat.chances(state, table, column, unit))
    fates = {
        Upshot("Unharmed", "it flies on", "14.1-d", "neither"): 1 - broken - lost,
        Upshot("Broken", "it is turned over", "14.1-d", "attacker"): broken,
        Upshot("Eliminated", "it leaves play", "14.1-d", "attacker"): lost,
    }
    return Spread(str(state.kit.units[unit]), [prospect(*fate) for fate in fates.items() if fate[1]])
