"""8.2: a land battle, on either table."""

from functools import partial

from msgspec.structs import replace

from wartable.engine.odds.fights import Addend, Fight, Procedure, Roll, Sum, reader, summed
from wartable.engine.odds.forms import STRONGEST, Given, OddsForm, choice, entries, flag, grouped, named, number, seldom
from wartable.engine.wording import signed
from wartable.games.ipw.calculator import sketch
from wartable.games.ipw.calculator.sketch import RING, TARGET, Piece
from wartable.games.ipw.kit.charts import ratio
from wartable.games.ipw.kit.counters import Make
from wartable.games.ipw.kit.tables import CRT_NAMES, Tables
from wartable.games.ipw.kit.terrain import Kind
from wartable.games.ipw.rules import strengths
from wartable.games.ipw.sides import INDIA, PAKISTAN
from wartable.games.ipw.view import odds

SURVIVAL = "A die over a unit's survival rating is a hit, which breaks it, or eliminates it if it is broken (CRT-a)."


def battle(tables: Tables) -> Procedure:
    types = _types(tables)
    attacking = [make.type for make in tables.makes.values() if any(face.may_attack for face in make.faces)]
    attacker = entries(
        "attacker",
        "Attacker",
        "8.2-d",
        1,
        len(RING) * tables.numbers.stacking,
        number("strength", "Strength", "8.2-d", 4, 0, STRONGEST),
        choice(
            "type", "Type", "10.1-c", {id: named(id) for id in types if id in attacking or not attacking}, "infantry"
        ),
        *seldom(flag("broken", "Broken", "CRT-d", "Give its broken strength.")),
        help="Leave out any that are over the stacking limit (6.1-a).",
    )
    defender = entries(
        "defender",
        "Defender",
        "6.1-a",
        1,
        tables.numbers.stacking,
        number("strength", "Strength", "8.2-d", 2, 0, STRONGEST),
        choice("type", "Type", "8.3-d", {id: named(id) for id in types}, "infantry"),
    )
    support = "The strike ratings of its aircraft over the hex"
    hexes = {id: named(id) for id, each in tables.key.items() if each.kind == "hex" and id not in ("sea", "neutral")}
    crossings = {"none": "Nothing"} | {id: named(id) for id in _helpful(tables, "hexside")}
    inputs = [
        *grouped(
            "Attack",
            attacker,
            number(
                "attacker_support",
                "Close support",
                "14.3-c",
                0,
                0,
                STRONGEST,
                f"{support}, and the Task Force (17.2-b).",
            ),
            flag("envelopment", "From opposite sides, or three hexes", "CRT-e"),
            choice("table", "Table", "8.2-b", {str(id): name for id, name in CRT_NAMES.items()}),
        ),
        *grouped(
            "Defence", defender, number("defender_support", "Close support", "14.3-c", 0, 0, STRONGEST, f"{support}.")
        ),
        *grouped(
            "Ground",
            choice("terrain", "Defender's hex", "8.2-d", hexes or {"sea": "Sea"}, "clear"),
            *(flag(id, named(id), "8.2-d") for id in _features(tables)),
            choice("across", "Every attacker crosses", "8.2-d", crossings),
        ),
    ]
    example = "attacker=6,armour attacker=4 defender=2 terrain=desert envelopment"
    form = OddsForm("land", "Land", "Land units against one hex, on either table.", "8.2-j", inputs, example)
    return Procedure(form, partial(_battle, tables))


def _types(tables: Tables) -> dict[str, Make]:
    return {make.type: make for make in tables.makes.values() if make.domain == "land"}


def _helpful(tables: Tables, kind: Kind) -> list[str]:
    return [id for id, each in tables.key.items() if each.kind == kind and max(each.defence, each.defence_mounted) > 1]


def _features(tables: Tables) -> list[str]:
    """A city also spoils combined arms (CRT-d)."""
    return list(dict.fromkeys(["city", *_helpful(tables, "overlay")]))


def _battle(tables: Tables, given: Given) -> Fight:
    types, features = _types(tables), tuple(id for id in _features(tables) if given[id])
    crossing = () if given["across"] == "none" else (given["across"],)

    def made(unit: Given) -> Make:
        return sketch.make(unit["strength"], *types[unit["type"]].categories)

    ours = [
        Piece(f"Attacker {n}", INDIA, made(unit), RING[0], unit["broken"])
        for n, unit in enumerate(given["attacker"], 1)
    ]
    ours += [Piece("Attacker's air", INDIA, sketch.make(given["attacker_support"], flies=True))]
    ours += [Piece("", INDIA, sketch.make(0), RING[-1])] * given["envelopment"]  # it only marks the far side
    theirs = [Piece(f"Defender {n}", PAKISTAN, made(unit)) for n, unit in enumerate(given["defender"], 1)]
    theirs += [Piece("Defender's air", PAKISTAN, sketch.make(given["defender_support"], flies=True))]
    state = sketch.position(sketch.Patch(tables, given["terrain"], features, crossing), ours + theirs)
    tally = strengths.tally(state, TARGET, range(len(ours)), given["table"])
    shown = len(given["attacker"]) + bool(given["attacker_support"])
    preview = odds.of_tally(state, replace(tally, attack=tally.attack[:shown]))

    (attack, defence), column, table = tally.totals, preview.columns[0], tables.crts[tally.crt]
    exact = ratio(attack, defence)
    rounding = "8.2-h" if attack < defence else "8.2-i" if exact.denominator > 1 else "8.2-g"
    reading = [Addend(f"{attack} against {defence}", "", rounding), Addend(preview.terrain, "", preview.terrain_rule)]
    if exact != table.columns[tally.column - 1].least:
        reading.append(Addend("The table has no column for those odds, so the nearest serves", "", "8.2-j"))
    where = column.heading + f", die {signed(tally.drm)}" * bool(tally.drm)
    roll = Roll(f"Column {where}", "8.2-j", reader(column, _rule))
    return Fight(
        f"{attack} against {defence} is {where}",
        [
            summed("Attack", preview.attack),
            summed("Defence", preview.defence),
            Sum("Odds", column.heading, reading),
            summed("Die", preview.modifiers, signed),
        ],
        [roll.spread()],
        roll.resolve,
        [SURVIVAL, "A result gives the attacker's part first. The defender's is applied first (CRT-c)."],
        {
            "the combat table": table.provenances,
            "terrain effects": [tables.key[id].provenance for id in (given["terrain"], *features, *crossing)],
            "die modifiers": [tables.modifiers[id].provenance for id, _ in tally.modifiers],
        },
    )


def _rule(code: str) -> str:
    """That of the defender's part, or else of the attacker's."""
    attacker, defender = code.split("/")
    return {"S": "CRT-a", "O": "CRT-b", "-": "8.2-j"}.get((attacker if defender == "-" else defender)[0], "CRT-c")
