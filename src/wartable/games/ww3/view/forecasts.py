"""The odds of a shot, and what can be seen from a point, as the player is shown them."""

from msgspec.structs import replace

from wartable.engine.views.tabletop import Forecast, Modifier, Preview, Sight, Volley
from wartable.engine.wording import listed
from wartable.games.ww3.advice.candidates import reach_of
from wartable.games.ww3.events.wording import COLUMNS, MODIFIERS, Mods
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.kit.charts import GOINGS
from wartable.games.ww3.rules import aiming, gaits, odds, raids, spotting, targets
from wartable.games.ww3.rules.aiming import Aim, Shot
from wartable.games.ww3.rules.spotting import EXCUSED
from wartable.games.ww3.state import Stand, State

MOST_SIGHTS = 14
MOST_NAMES = 4
COVERS = {"": "", "cover": "cover", "hard": "hard cover"}
NO_SHOT = {
    "effect-b": "Out of range",
    "effect-c": "Cannot be harmed",
    "detection-e": "Too far to detect",
    "arcs-b": "In the rear arc",
    "arcs-d": "Not to the front",
}


def _modifiers(mods: Mods) -> list[Modifier]:
    return [Modifier(MODIFIERS[key][0], value, MODIFIERS[key][1]) for key, value in mods]


def volley(state: State, aim: Aim, fires: float, initiative: Mods = (), shot: Shot | None = None) -> Volley:
    look, shot = aim.look, shot or (aim.shots[0] if aim.shots else None)
    _, pins, repulses, destroys = odds.of_shot(state, aim, shot) if shot else (1, 0, 0, 0)
    if look.score is None:
        detection = look.bar.reason if look.bar else ""
    elif look.score == EXCUSED:
        detection = "No roll is needed."
    else:
        who = f"{state.name(look.watcher)} spots. " * (look.watcher.n != aim.shooter.n)
        needs = look.score - look.bonus
        dice = f"{needs} or more" if needs > 1 else "any die"
        detection = f"{who}{spotting.seen_as(state, aim.target, look.cover, look.watcher)}: {dice}."
    weapon = state.kit.charts.weapons[shot.weapon].name if shot else None
    base = [Modifier(f"{weapon} against {COLUMNS[shot.column][0]}", shot.base, "effect-a")] if shot else []
    return Volley(
        shooter=state.units[aim.shooter.n].id,
        weapon=weapon,
        note=aim.bar.reason if aim.bar else "",
        rule=aim.bar.rule if aim.bar else "effect-a",
        detection=detection,
        detects=look.chance,
        fires=fires,
        pins=fires * pins,
        repulses=fires * repulses,
        destroys=fires * destroys,
        initiative=_modifiers(initiative),
        score=base + _modifiers(shot.score if shot else ()),
        result=_modifiers(shot.result if shot else ()),
    )


def called(state: State, stand: Stand) -> tuple[float, list[str]]:
    if not state.group(stand).support:
        return 1, []
    score = state.kit.numbers.support_score
    return max(0, min(6, 7 - score)) / 6, [
        f"The chances allow for the {score} or more that it needs to attack at all (army-i)."
    ]


def of_exchange(state: State, out: Aim) -> Forecast:
    """As if the enemy replies with its best weapon, since its standing orders are secret."""
    back, (comes, notes) = aiming.aim(state, out.target, out.shooter), called(state, out.shooter)
    first, second, _ = odds.who_fires(state, out, back)
    return Forecast(
        state.units[out.target.n].id,
        out.gap if "table" in (out.shooter.place, out.target.place) else None,
        volley(state, out, comes * first, aiming.initiative(state, out.shooter, out.target)),
        volley(state, back, comes * second, aiming.initiative(state, out.target, out.shooter)),
        notes + _shared(state, out.target),
    )


def one_sided(state: State, aim: Aim, opened: bool = True) -> Forecast:
    """A barrage, a raid, or a shot at a raid, which its stand has not `opened`."""
    comes, notes = called(state, aim.shooter) if opened else (1, [])
    if aim.shooter.place == "raid":
        out, note = _raid(state, aim, comes)
        notes.append(note)
    elif aim.look.contested:
        out = volley(state, aim, odds.beats(state, aim), aiming.initiative(state, aim.shooter, aim.target))
        notes.append("It shoots only if it beats the flight's initiative (types-v).")
    else:
        out = volley(state, aim, comes * aim.look.chance)
    gap = aim.gap if aim.shooter.place in spotting.PRESENT and aim.target.place in spotting.PRESENT else None
    return Forecast(state.units[aim.target.n].id, gap, out, None, notes + _shared(state, aim.target))


def _raid(state: State, aim: Aim, comes: float) -> tuple[Volley, str]:
    """As if every defender fires, since their standing orders are secret."""
    met = raids.defenders(state, aim.shooter, aim.target.place != "table")
    raid = odds.of_raid(state, aim, met)
    cases = [volley(state, attack, comes * chance * attack.look.chance) for chance, attack in raid.attacks]
    out = replace(
        volley(state, aim, 0),
        fires=sum(case.fires for case in cases),
        pins=sum(case.pins for case in cases),
        repulses=sum(case.repulses for case in cases),
        destroys=sum(case.destroys for case in cases),
    )
    if not met:
        return out, "Nothing can fire at it there."
    names = listed([state.name(shot.shooter) for shot in met]) if len(met) <= MOST_NAMES else f"{len(met)} stands"
    risk = f"destroys it {comes * raid.destroyed:.0%} of the time and drives it off {comes * raid.driven_off:.0%}"
    return out, f"The chances allow for the fire of {names}, which {risk} (sequence-n)."


def sure_shot(state: State, aim: Aim, shot: Shot) -> Forecast:
    """When detection and initiative are behind it."""
    certain = replace(volley(state, aim, 1, shot=shot), detects=1, detection="It has detected the target.")
    return Forecast(state.units[aim.target.n].id, aim.gap, certain, None, _shared(state, aim.target))


def _shared(state: State, target: Stand) -> list[str]:
    riders = [foot for foot in state.members(state.units[target.n].group) if foot.carrier == target.n]
    return [
        f"{state.name(foot)} shares the result ({'results-u' if foot.place == 'carried' else 'tactical-o'})."
        for foot in riders
    ]


def sights(state: State, stand: Stand, option: str | Bar) -> list[Sight]:
    """From where the stand is, or is imagined to be. `option` is that of a shot now, or why it must wait."""
    reach = max(state.kit.charts.farthest_detection, reach_of(state, stand))
    near = sorted(state.near(1 - state.side(stand), stand.at, reach), key=lambda enemy: state.gap(stand.at, enemy.at))
    lines = [(enemy, spotting.sight(state, stand, enemy)) for enemy in near]
    letter, waits = ("B", option.reason) if isinstance(option, Bar) else (option, "")
    found = []
    for enemy, line in sorted(lines, key=lambda pair: bool(pair[1].blocker))[:MOST_SIGHTS]:
        out = targets.direct(state, stand, enemy, letter)
        threat, blocker = targets.direct(state, enemy, stand, "B"), line.blocker
        found.append(
            Sight(
                counter=state.units[enemy.n].id,
                gap=state.gap(stand.at, enemy.at),
                blocked_at=blocker.at if blocker else None,
                blocker=blocker.what if blocker else "",
                rule=blocker.rule if blocker else out.rule if isinstance(out, Bar) else "detection-a",
                cover=COVERS[spotting.cover_of(state, enemy, state.make(stand), line.masked[1])],
                own_cover=COVERS[spotting.cover_of(state, stand, state.make(enemy), line.masked[0])],
                shot=None if isinstance(out, Bar) else of_exchange(state, out),
                shot_note=out.reason if isinstance(out, Bar) else f"Option {letter}.",
                no_shot=NO_SHOT.get(out.rule, "No shot") if isinstance(out, Bar) else "",
                waits=waits,
                threat=None if isinstance(threat, Bar) else of_exchange(state, threat).out,
            )
        )
    return found


def seen_from(state: State, stand: Stand, option: str | Bar) -> Preview:
    """The view from where a stand is, if it is on the table."""
    if stand.place != "table":
        return Preview()
    return Preview(ground=ground_at(state, stand), sights=sights(state, stand, option))


def ground_at(state: State, stand: Stand) -> str:
    ground, at = state.ground, stand.at
    level, cover, deep = ground.place(at)
    names = [piece.terrain.name for piece in ground.pieces_at(at)] + ["River"] * ground.in_river(at)
    words = [", ".join([*(names or ["Open ground"]), *["road"] * ground.on_road(at)]), f"level {level}" * bool(level)]
    if state.make(stand).kind != "helicopter":
        going = GOINGS[ground.going(at, gaits.gait(state, stand))[0]]
        words += [going if going == "impassable" else f"{going} going", COVERS[cover] * bool(cover)]
        words += [f"deep: sees and is seen within {state.kit.numbers.close_sight_m} m"] * bool(deep)
    return " · ".join(filter(None, words))
