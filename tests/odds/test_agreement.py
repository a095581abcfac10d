"""The combats of seeded games, copied onto the form: the board's preview and the log's result must recur."""

import os
from random import Random

import pytest

import wartable
from tests.conformance.playouts import POSITIONS
from tests.odds.asking import reckon, totals
from wartable.board import grid
from wartable.games.ipw.rules import damage, strikes
from wartable.games.ipw.view import odds as ipw_odds
from wartable.games.showdown.view.odds import odds as showdown_odds
from wartable.games.taiwan import state as taiwan
from wartable.games.taiwan.calculator.forms import FEATURES
from wartable.games.taiwan.rules import headquarters, stacking, strengths
from wartable.games.taiwan.view import odds as taiwan_odds
from wartable.games.ww3.calculator.forms import FITTINGS
from wartable.games.ww3.events.fire import Contested, Fired, Looked
from wartable.games.ww3.rules import aiming, exchange, spotting
from wartable.games.ww3.view import forecasts

TIMES = 8 if os.environ.get("WARTABLE_SOAK") else 1


def play(name, scenario, until):
    """The staff plays seeded games. It stops at each die, which is then rolled."""
    for seed in range(1, 100):
        game, staff, dice = (
            wartable.new_game(name, scenario, seed, dice="manual"),
            wartable.bot("staff", seed),
            Random(seed),
        )
        while not game.over:
            if until():
                return
            if game.decision.side == "chance":
                face = dice.choice(game.decision.options)
                yield game, face.value
                game.apply(face)
            else:
                game.apply(staff.choose(game))


def same_table(found, preview):
    """The totals, and what each face of the die brings."""
    (column,) = [each for each in preview.columns if each.number in preview.likely]
    attack, defence = (sum(term.low for term in side) for side in (preview.attack, preview.defence))
    assert [*totals(found).values()][: 1 + bool(preview.defence)] == [
        str(attack),
        *[str(defence)] * bool(preview.defence),
    ]
    assert [(each.code, each.rolls, each.chance) for each in found.chances[0].prospects] == [
        (each.code, each.faces, each.chance) for each in column.outcomes
    ]


def same_result(found, game, face, rule):
    after = game.clone()
    after.apply(str(face))
    line = [line for line in after.log() if line.rule == rule][-1]
    assert f": {found.dice[-1].upshots[found.dice[-1].faces.index(face)].code}," in line.text


def test_showdown():
    seen = []
    for game, face in play("showdown", None, lambda: len(seen) >= 30 * TIMES):
        if (rule := game.decision.rule) not in ("8.2.1-h", "8.1.2-d"):
            continue
        state = game.state
        combat, going = state.combat, state.kit.going
        terrain, *features = going.terrains[combat.hex]
        values = {"defender": state.face(combat.defender).defense, "terrain": terrain.id}
        values |= {each.id: True for each in features if each.row}
        for placed in combat.placed:
            role = "attacker" if placed.side == state.phasing else "defender"
            marker = {"value": state.kit.markers[placed.marker].value}
            values.setdefault(f"{role}_support", []).extend([marker] * (not placed.shot_down))
        if combat.attackers:
            sides = [grid.hexside(state.at[unit], combat.hex) for unit in combat.attackers]
            bridged = any(map(state.bridge_stands, sides))
            values["across"] = "none" if not going.rivers.issuperset(sides) else "bridge" if bridged else "river"
            values["attacker"] = [
                {"strength": state.face(unit).attack, "mountain": state.kit.climbs[unit]} for unit in combat.attackers
            ]
        else:
            values["adjacent"] = bool(state.beside(combat.hex, state.phasing))
        found = reckon("showdown", "attack" if combat.attackers else "bombardment", values, [face])
        same_table(found, showdown_odds(state, combat, None))
        same_result(found, game, face, rule)
        seen.append(found.combat)
    assert {*seen} == {"attack", "bombardment"}


def ipw_battle(state):
    tally, theatre, units = state.battle.tally, state.kit.theatre, state.kit.units
    values = {"table": tally.crt, "terrain": theatre.terrain[tally.hex].id}
    for role, shares in (("attacker", tally.attack), ("defender", tally.defence)):
        land = [share.unit for share in shares if units[share.unit].land and share.multiplier]
        values[role] = [{"strength": state.face(unit).combat, "type": units[unit].make.type} for unit in land]
        values[f"{role}_support"] = sum(share.strength for share in shares if not units[share.unit].land)
        if role == "attacker":
            origins = {state.at[unit] for unit in land}
            values[role] = [
                each | {"broken": state.broken(unit)} for each, unit in zip(values[role], land, strict=True)
            ]
    rivers = [[kind for kind in theatre.between(hex, tally.hex) if kind.endswith("river")] for hex in origins]
    opposite = any(grid.opposite(tally.hex, a, b) for a in origins for b in origins)
    return values | {
        "city": "city" in theatre.ground[tally.hex].features,
        "across": rivers[0][0] if all(rivers) else "none",
        "envelopment": opposite or len(origins) > 2,
    }


def test_ipw(monkeypatch):
    seen, blows, deliver = [], [], strikes._deliver
    monkeypatch.setattr(strikes, "_deliver", lambda *aim: blows.append(aim[1:]) or deliver(*aim))
    for game, face in play("ipw", "1990c", lambda: seen.count("land") >= 8 * TIMES):
        state, rule = game.state, game.decision.rule
        if rule == "8.2-j":
            found = reckon("ipw", "land", ipw_battle(state), [face])
            same_table(found, ipw_odds.of_tally(state, state.battle.tally))
            same_result(found, game, face, rule)
        elif rule in ("14.3-j", "14.3-q", "14.3-u"):
            hex, blow = blows[-1]
            victims = [state.kit.units[unit] for unit in damage.victims(state, hex)]
            values = {"strength": sum(strikes.bombing_strength(state, unit) for unit in blow.firers)}
            values["irregulars"] = bool(victims) and all(
                each.irregular and hex in each.friendly_country for each in victims
            )
            if blow.weapon != "strike":
                firer = state.kit.units[blow.firers[0]]
                kind = "aircraft" if firer.aircraft else firer.make.type
                values |= {"firer": kind if kind in state.kit.tables.launchers else "land", "special": rule == "14.3-u"}
            found = reckon("ipw", "strike" if blow.weapon == "strike" else "standoff", values)
            same_table(found, ipw_odds.of_blow(state, hex, blow))
        else:
            continue
        seen.append(found.combat)
    assert {*seen} == {"land", "strike", "standoff"}


def taiwan_unit(state, tally, share, role):
    unit, status = state.kit.units[share.unit], state.status[share.unit]
    type = (
        unit.type
        if unit.armored or unit.hq
        else {"leg": "infantry", "mountain_inf": "mountain"}.get(unit.gait, unit.gait)
    )
    entry = {"strength": share.printed, "type": type, "unsupplied": bool(status & taiwan.UNSUPPLIED)}
    if state.kit.advanced:
        entry |= {"isolated": bool(status & taiwan.ISOLATED), "damage": state.damage.get(share.unit, 0)}
    if role == "attacker":
        return entry | {"river": state.kit.island.river(state.at[share.unit], tally.place)}
    flags = {"disrupted": status & taiwan.DISRUPTED, "retreated": status & taiwan.RETREATED}
    flags["excess"] = "excess" in share.changes
    return entry | {"steps": state.steps(share.unit)} | {id: bool(on) for id, on in flags.items()}


def taiwan_battle(state):
    tally, kit = state.battle.tally, state.kit
    attackers, modifiers = tuple(share.unit for share in tally.attack), dict(tally.modifiers)
    features = kit.island.features.get(tally.place, set()) - (
        {"fortification"} if tally.place in state.control else set()
    )
    values = {id: id in features for id in FEATURES} | {
        "terrain": kit.island.terrain.get(tally.place, "land_area"),
        "clearing": tally.place in state.clearing,
        "hexes": len({*map(state.whereabouts, attackers)}),
        "nationalities": len({kit.units[unit].nation for unit in attackers}),
        "amphibious": strengths.amphibious(state, tally.place, attackers),
        "exploitation": state.step == "exploitation_combat",
        "surprise": state.actor == "PRC" and state.turn <= kit.terms.surprise_turns,
    }
    sides = ("attacker", "defender"), (tally.attack, tally.defence), tally.leads, tally.hqs
    for role, shares, lead, hqs in zip(*sides, strict=True):
        handicaps = dict(stacking.handicaps(state, lead))
        values[role] = [taiwan_unit(state, tally, each, role) for each in sorted(shares, key=lambda s: s.unit != lead)]
        values[f"{role}_efficiency"] = state.face(lead).efficiency
        values[f"{role}_support"] = abs(modifiers.get(f"{role}_support", 0))
        values |= {f"{role}_{id}": id in handicaps for id in ("mixed", "overstacked")}
        if kit.advanced:
            values[f"{role}_hq"] = [{"value": headquarters.share(state, hq).value} for hq in hqs]
            values["formations"] = headquarters.formations(kit, attackers)
    return values


@pytest.mark.parametrize(("scenario", "combat", "enough"), [("taichung", "standard", 12), ("tactical", "advanced", 4)])
def test_taiwan(scenario, combat, enough):
    seen = []
    for game, face in play("taiwan", scenario, lambda: len(seen) >= enough * TIMES):
        if game.decision.rule == "S9.7-a":
            tally = game.state.battle.tally
            seen.append(found := reckon("taiwan", combat, taiwan_battle(game.state), [face]))
            same_table(found, taiwan_odds.of_tally(game.state, tally))
            same_result(found, game, face, "S9.7-a")
            assert (int(totals(found)["Column"]), int(totals(found)["Die"])) == (tally.column, tally.drm)
    assert len(seen) >= enough


def ww3_stand(state, stand, enemy, cover):
    make, shown = state.make(stand), aiming.arc(stand, spotting.ends(state, stand, enemy)[1])
    return {id: id in make.features for id in FITTINGS} | {
        "type": make.id,
        "grade": state.group(stand).grade.lower(),
        "cover": cover or "open",
        "arc": shown.replace("side", "flank"),
        "lit": spotting.lit(state, stand),
        "ew": "ew" in make.features or aiming._escorted(state, state.side(stand)),
        **{id: getattr(stand, id) for id in ("markers", "moved", "fire", "pinned", "repulsed")},
    }


def dice_of(events):
    each = [[e.die] if isinstance(e, Looked) else e.dice for e in events if isinstance(e, Looked | Contested | Fired)]
    return [face for faces in each for face in faces]


def test_ww3(monkeypatch):
    fights = []

    def watched(real, replies):
        async def fire(state, aim):
            back, told = aiming.aim(state, aim.target, aim.shooter), len(state.events)
            shooter = ww3_stand(state, aim.shooter, aim.target, back.look.cover) | {
                "moving": "moving_fire" in dict(aim.shots[0].score),
                "spotted": aim.look.watcher.n != aim.shooter.n,
                "support": state.group(aim.shooter).support and aim.target.place != "raid",
            }
            values = {
                "shooter": [shooter],
                "target": [ww3_stand(state, aim.target, aim.shooter, aim.look.cover)],
                "range": min(aim.look.gap, 20_000),
                "light": state.light,
                "adverse": bool(state.adverse),
            }
            preview = (
                forecasts.of_exchange(state, aim)
                if replies
                else forecasts.one_sided(state, aim, aim.target.place != "raid")
            )
            hurt = await real(state, aim)
            fights.append((values, aim.shooter.place, preview, state.events[told:]))
            return hurt

        return fire

    with monkeypatch.context() as patch:
        patch.setattr(exchange, "exchange", watched(exchange.exchange, True))
        patch.setattr(exchange, "one_sided", watched(exchange.one_sided, False))
        for _ in play("ww3", "weser" if TIMES > 1 else POSITIONS / "ww3-melee.toml", lambda: len(fights) >= 25 * TIMES):
            pass
    for values, place, preview, events in fights:
        called = [6] * values["shooter"][0]["support"]
        found = reckon("ww3", "exchange", values, called + dice_of(events))
        effects = [said.text.rpartition(": ")[2] for said in found.outcome if said.rule == "results-b"]
        assert effects == [f"{event.effect or 'no effect'}." for event in events if isinstance(event, Fired)], values
        volleys = [preview.out, preview.back] if place != "raid" else []  # the board's includes the defenders' fire
        for spread, volley in zip(found.chances, volleys, strict=False):
            shown = {each.code: each.chance for each in spread.prospects}
            expected = {"Pinned": volley.pins, "Repulsed": volley.repulses, "Destroyed": volley.destroys}
            assert {code: shown.get(code, 0) for code in expected} == pytest.approx(expected), values
    assert {place for _, place, _, _ in fights} >= {"table", "reserve"}
