"""A ground combat at a real table, worked out by the board's own preview."""

from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.odds.fights import Addend, Fight, Procedure, Roll, Sum, Upshot, reader, summed
from wartable.engine.odds.forms import Given
from wartable.engine.wording import count, signed
from wartable.errors import WartableError
from wartable.games.taiwan.calculator import forms
from wartable.games.taiwan.calculator.sketch import Sketch
from wartable.games.taiwan.events.combat import HANDICAPS
from wartable.games.taiwan.kit.tables import AIR_COLUMNS, FACES, Tables, total
from wartable.games.taiwan.rules import combat, stacking
from wartable.games.taiwan.sides import ALLIES, PRC
from wartable.games.taiwan.standard import air_defence
from wartable.games.taiwan.state import State, Tally
from wartable.games.taiwan.view import odds
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance
from wartable.packs.words import keyword

ROLES = ("attacker", "defender")

Support = tuple[int, int]


class Mission(NamedTuple):
    """Support that air defence fire has yet to meet."""

    role: int
    value: int
    helicopter: bool


class Charts:
    def __init__(self, pack: Pack) -> None:
        pack.check_game("taiwan")
        self.tables = Tables(pack)
        self.results = {row.provenance() for row in pack.table("crt.csv", "roll")}
        self.columns = {
            keyword(row.name("terrain")): row.provenance() for row in pack.table("crt_columns.csv", "terrain")
        }


def combats(pack: Pack) -> list[Procedure]:
    charts = Charts(pack)
    return [Procedure(forms.form(charts.tables, each), partial(_fight, charts, each)) for each in (False, True)]


def _check(given: Given) -> None:
    """S9.4-c, S18.5-a."""
    counting = [each for each in given["defender"] if not (each["excess"] or each["retreated"])]
    able = [each for each in counting if each["type"] != "hq"] or counting or given["defender"]
    if given["defender"][0] is not able[0]:
        raise WartableError("The first defender leads, so it must be a combat unit whose strength counts (S9.4-c)")
    if given.get("weather") == "storm" and (given["attacker_helicopter"] or given["defender_helicopter"]):
        raise WartableError("Helicopters do not fly in a storm (S4.1-b)")


def _missions(given: Given) -> list[Mission]:
    """In the order in which they are fired on."""
    return [
        Mission(n, value, helicopter)
        for n, role in enumerate(ROLES)
        for value, helicopter in [(given.get(f"{role}_air"), False)]
        + [(each["support"], True) for each in given.get(f"{role}_helicopter", ())]
        if value
    ]


def _with(support: Support, role: int, more: int) -> Support:
    return (support[0], support[1] + more) if role else (support[0] + more, support[1])


def _fight(charts: Charts, advanced: bool, given: Given) -> Fight:
    _check(given)
    tables, missions = charts.tables, _missions(given)
    sketch = Sketch(tables, advanced, given)
    state, cap = sketch.state, tables.numbers.support_cap

    @cache
    def roll(flown: int, support: Support) -> Roll:
        if flown == len(missions):
            return _combat_die(state, sketch.tally(support))
        mission = missions[flown]
        fire = _air_defence(sketch, mission)

        def then(upshot: Upshot) -> Roll:
            ours, theirs = _with(support, mission.role, max(0, mission.value - air_defence.CANCELLED[upshot.code]))
            return roll(flown + 1, (min(ours, cap), min(theirs, cap)))

        return Roll(fire.label, fire.rule, fire.read, FACES, then=then)

    most = sure = given["attacker_support"], given["defender_support"]
    for mission in missions:
        most = _with(most, mission.role, mission.value)
    first, tally = roll(0, sure), sketch.tally(most)
    preview, (attack, defence) = odds.of_tally(state, tally), tally.totals
    notes = [f"No more than {cap} of a side's support counts (S9.5-a)."] * (max(most) > cap)
    notes += ["The sums are those with all support through. The chances allow for air defence fire (S6.5-a)."] * bool(
        missions
    )
    notes += [] if missions else [f"{preview.summary}."]
    shifts = summed("Column", preview.shifts, signed).addends
    used = [("shift", tally.shifts), ("combat", tally.modifiers)]
    used += [(air_defence.TABLE, air_defence.modifiers(state, sketch.place, each.helicopter)) for each in missions]
    sources: dict[str, list[Provenance]] = {
        "the combat chart": [*charts.results, charts.columns[tally.terrain]],
        "terrain effects": [tables.terrain[tally.terrain].provenance],
        "modifiers": [tables.modifiers[table][key].provenance for table, terms in used for key, _ in terms],
        "the air defence chart": [
            band.provenance for each in missions for band in tables.dice[air_defence.TABLE, _sky(state, each)]
        ],
    }
    return Fight(
        f"{attack} to {defence} is {preview.ratio}: column {tally.column}"
        + f", die {signed(tally.drm)}" * bool(tally.drm)
        + " before air defence" * bool(missions),
        [
            summed("Attack", preview.attack),
            summed("Defence", preview.defence),
            *_efficiencies(state, tally, given),
            Sum(
                "Column",
                str(tally.column),
                [Addend(f"{preview.ratio} {preview.terrain}", "", preview.terrain_rule), *shifts],
            ),
            summed("Die", preview.modifiers, signed),
        ],
        [first.spread("Steps lost: attacker/defender")],
        first.resolve,
        notes,
        sources,
    )


def _efficiencies(state: State, tally: Tally, given: Given) -> list[Sum]:
    """Of each lead unit that does not have its printed one."""
    sums = []
    for role, lead in zip(ROLES, tally.leads, strict=True):
        printed, rated = given[f"{role}_efficiency"], state.face(lead).efficiency
        changes = [Addend("US preparedness", signed(rated - printed), "17.10-a")] * (rated != printed)
        for cause, value in stacking.handicaps(state, lead):
            changes.append(Addend(HANDICAPS[cause][0].capitalize(), signed(value), HANDICAPS[cause][1]))
        if changes:
            addends = [Addend("Printed", str(printed), "S9.4-a"), *changes]
            sums.append(Sum(f"{role.capitalize()}'s efficiency", str(stacking.efficiency(state, lead)), addends))
    return sums


def _combat_die(state: State, tally: Tally) -> Roll:
    preview, steps = odds.of_tally(state, tally), sum(state.steps(share.unit) for share in tally.defence)
    column, holding = preview.columns[0], preview.summary.partition(", but ")[2]
    upshot = reader(column, lambda code: "S9.7-a")

    def read(die: int) -> Upshot:
        result, words = state.kit.tables.result(tally.column, die + tally.drm), upshot(die).meaning
        words += f", but {holding}" * bool(holding and result.retreat and result.defender < steps)
        words += "; the attacker is spared a step (S9.7-c)" * combat.spared(state, tally, result)
        return replace(upshot(die), meaning=words)

    return Roll(f"Column {column.number}, {column.heading}", "S9.7-a", read, FACES)


def _sky(state: State, mission: Mission) -> str:
    return AIR_COLUMNS[state.air((PRC, ALLIES)[mission.role])]


def _air_defence(sketch: Sketch, mission: Mission) -> Roll:
    """S6.5-a, S6.5-b."""
    state = sketch.state
    drm = total(air_defence.modifiers(state, sketch.place, mission.helicopter))

    def read(die: int) -> Upshot:
        code = state.kit.tables.read(air_defence.TABLE, die + drm, _sky(state, mission))
        if not (cancelled := min(mission.value, air_defence.CANCELLED[code])):
            return Upshot(code, "all of it gets through", "S6.5-b", "neither")
        loss = "the helicopter loses a step" if mission.helicopter else "an air point is lost for good"
        words = f"it loses {count(cancelled, 'point')} of support" + f", and {loss}" * (code == air_defence.LOSS)
        return Upshot(code, words, "S6.5-b", "attacker" if mission.role else "defender")

    what = "helicopter" if mission.helicopter else "air points"
    return Roll(
        f"Air defence at the {ROLES[mission.role]}'s {what}" + f", die {signed(drm)}" * bool(drm), "S6.5-a", read
    )
