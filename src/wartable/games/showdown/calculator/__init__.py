"""An attack or a bombardment at a real table, worked out by the board's own preview."""

from collections.abc import Sequence
from functools import cache, partial

from wartable.engine.odds.fights import Addend, Fight, Procedure, Roll, Sum, Upshot, reader, summed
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
    seldom,
)
from wartable.engine.views import Odds
from wartable.engine.wording import signed
from wartable.games.showdown.calculator import sketch
from wartable.games.showdown.calculator.sketch import RING, TARGET, Charts
from wartable.games.showdown.events.combat import result_words
from wartable.games.showdown.kit.counters import Unit
from wartable.games.showdown.kit.table import CODES, FACES
from wartable.games.showdown.rules import strengths
from wartable.games.showdown.rules.bombardment import MARKERS_TO_A_HEX
from wartable.games.showdown.sides import INDIA, PAKISTAN, Side
from wartable.games.showdown.state import State
from wartable.games.showdown.view.odds import odds
from wartable.packs.pack import Pack

MARKERS_A_SIDE = 2  # 8.2.1-b
CROSSINGS = {"none": (), "river": ("river",), "bridge": ("river", "bridge")}

Markers = Sequence[tuple[Side, Given]]


def combats(pack: Pack) -> list[Procedure]:
    charts = Charts(pack)
    return [
        Procedure(_attack_form(charts), partial(_attack, charts)),
        Procedure(_bombardment_form(charts), partial(_bombardment, charts)),
    ]


def _attack_form(charts: Charts) -> OddsForm:
    mountain = flag("mountain", "Mountain unit", "10.4.1-b", "It counts only if every attacker is one.")
    strength = number("strength", "Attack", "8.2.1-f", 5, 0, STRONGEST)
    crossings = {"none": "No", "river": "A river", "bridge": "A river, with a bridge"}
    inputs = [
        *grouped(
            "Attack",
            entries("attacker", "Attacker", "8.2.1-f", 1, len(RING), strength, *seldom(mountain)),
            _markers("attacker_support", "8.2.1-b", 0, MARKERS_A_SIDE),
        ),
        *grouped("Defense", _defender("8.2.1-f"), _markers("defender_support", "8.2.1-b", 0, MARKERS_A_SIDE)),
        *grouped(
            "Ground",
            *_ground(charts, "8.2.2-a"),
            choice("across", "Every attacker crosses", "8.2.2-b", crossings, help="One bridge will do (8.2.2-c)."),
        ),
    ]
    example = "attacker=4+4 attacker_support=2+2 defender=3 defender_support=6 terrain=rough"
    return OddsForm("attack", "Attack", "Units and support markers against one unit.", "8.2.1-h", inputs, example)


def _bombardment_form(charts: Charts) -> OddsForm:
    adjacent = flag("adjacent", "A unit of yours is next to the target", "8.1.3-b")
    inputs = [
        *grouped("Attack", _markers("attacker_support", "8.1.2-a", 1, MARKERS_TO_A_HEX), adjacent),
        *grouped("Defense", _defender("8.1.2-b")),
        *grouped("Ground", *_ground(charts, "8.1.2-c")),
    ]
    example = "attacker_support=6,sams:1+4 defender=3 terrain=city"
    return OddsForm("bombardment", "Bombardment", "Markers alone against one unit.", "8.1.2-d", inputs, example)


def _markers(id: str, rule: str, least: int, most: int) -> OddsInput:
    sams = number("sams", "SAMs that fire at it", "11.1-c", 0, 0, 4, "Only at aircraft (11.1-f).")
    value = number("value", "Value", "7.2-d", 3, 0, STRONGEST)
    return entries(id, "Support marker", rule, least, most, value, *seldom(sams))


def _defender(rule: str) -> OddsInput:
    return needed(number("defender", "Defense", rule, 3, 0, STRONGEST))


def _features(charts: Charts) -> list[str]:
    """Whatever may lie on a hex's own terrain and matter."""
    return [id for id, each in charts.key.items() if each.kind == "overlay" and (each.row or id == "fortification")]


def _ground(charts: Charts, rule: str) -> list[OddsInput]:
    terrains = {id: named(id) for id, each in charts.key.items() if each.kind == "hex" and each.price != "prohibited"}
    features = [
        seldom(flag(id, named(id), "8.2.3-a"))[0] if id == "fortification" else flag(id, named(id), "8.2.2-d")
        for id in _features(charts)
    ]
    return [choice("terrain", "Defender's hex", rule, terrains or {"clear": "Clear"}, "clear"), *features]


def _attack(charts: Charts, given: Given) -> Fight:
    attackers = [
        sketch.unit(f"Attacker {n}", INDIA, each["strength"], each["mountain"])
        for n, each in enumerate(given["attacker"], 1)
    ]
    markers: list[tuple[Side, Given]] = [(INDIA, each) for each in given["attacker_support"]]
    markers += [(PAKISTAN, each) for each in given["defender_support"]]
    return _fight(charts, given, attackers, len(attackers), markers)


def _bombardment(charts: Charts, given: Given) -> Fight:
    beside = [sketch.unit("Friend", INDIA, 0)] * given["adjacent"]
    return _fight(charts, given, beside, 0, [(INDIA, each) for each in given["attacker_support"]])


def _fight(charts: Charts, given: Given, beside: list[Unit], attackers: int, markers: Markers) -> Fight:
    features = tuple(id for id in _features(charts) if given[id])
    crossing = CROSSINGS[given.get("across", "none")]
    going, defender = sketch.going(charts, given["terrain"], features, crossing), given["defender"]
    values = [each["value"] for _, each in markers]
    state = sketch.position(charts, going, sketch.unit("Defender", PAKISTAN, defender), beside, values)

    @cache
    def preview(down: frozenset[int]) -> Odds:
        through = [(side, each["value"]) for n, (side, each) in enumerate(markers) if n not in down]
        return odds(state, sketch.combat(attackers, through), None)

    shots = [n for n, (_, each) in enumerate(markers) for _ in range(each["sams"])]
    columns: set[int] = set()

    @cache
    def roll(fired: int, down: frozenset[int]) -> Roll | None:
        """11.0-i: every SAM that has been declared rolls, and then the combat die."""
        if not attackers and len(down) == len(markers):
            return None
        if fired == len(shots):
            columns.add(preview(down).columns[0].number)
            return _combat_die(state, preview(down), bool(attackers))
        n = shots[fired]
        side, last = markers[n][0], not attackers and len(down | {n}) == len(markers)
        words = "no marker gets through, so there is no bombardment" if last else "the marker is shot down"
        hit = Upshot("Hit", words, "11.1-e", "defender" if side == INDIA else "attacker")
        miss = Upshot("Miss", "the SAM misses", "11.1-c", "neither")
        return Roll(
            f"SAM at the {'attacker' if side == INDIA else 'defender'}'s +{values[n]}",
            "11.1-c",
            lambda die: hit if die <= charts.numbers.sam_hits_up_to else miss,
            then=lambda upshot: roll(fired + 1, down | {n} if upshot == hit else down),
        )

    first, whole = roll(0, frozenset()), preview(frozenset())
    assert first
    spread, column = first.spread(), whole.columns[0]
    attack, defence = summed("Attack", whole.attack), summed("Defense", whole.defence)
    differential = signed(int(attack.total) - int(defence.total))
    reading = [
        Addend("Differential", differential, "8.2.1-g"),
        Addend(whole.terrain, column.heading, whole.terrain_rule),
    ]
    row = strengths.terrain_row(state, TARGET, range(1, attackers + 1)).id
    met = [charts.key[id] for id in (given["terrain"], *features, *crossing[-1:])]
    return Fight(
        f"{attack.total} against {defence.total} is {differential}: column {column.number}",
        [attack, defence, Sum("Column", str(column.number), reading)],
        [spread],
        first.resolve,
        ["The sums are those with every marker through. The chances allow for the SAMs (11.1-e)."] * bool(shots),
        {
            "terrain effects": [each.row_provenance for each in met if each.row],
            "the combat table's headings": [charts.table.column_provenance[row, n] for n in columns],
            "the combat table's results": [charts.table.result_provenance[n, die] for n in columns for die in FACES],
        },
    )


def _combat_die(state: State, preview: Odds, ground: bool) -> Roll:
    rules = {
        str(code): result_words(code, ground, ground or strengths.bombardment_effect(state, TARGET, code) == code)[1]
        for code in CODES
    }
    column = preview.columns[0]
    return Roll(f"Column {column.number}", "8.2.1-h" if ground else "8.1.2-d", reader(column, rules.__getitem__))
