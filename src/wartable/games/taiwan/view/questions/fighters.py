"""The questions of basing, sorties and air combat."""

from functools import cache

from wartable.engine.decisions import END
from wartable.engine.layout import each
from wartable.engine.views import Choice, Prompt
from wartable.engine.views.listings import Listing
from wartable.engine.wording import count, listed
from wartable.games.taiwan.advanced.air import bases, combat
from wartable.games.taiwan.advanced.air import sorties as sending
from wartable.games.taiwan.advanced.air.bases import Base
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import LEVELS
from wartable.games.taiwan.places import PRC_BOX, STRAIT, TAIWAN
from wartable.games.taiwan.rules.boarding import Board
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import State, Units
from wartable.games.taiwan.view import spots
from wartable.games.taiwan.view.laying import Asked, at_risk, commits, group, names, say, supposing
from wartable.games.taiwan.view.questions import duels, rows
from wartable.games.taiwan.view.questions.rows import percent

VALUES = ("Air", "Strike", "Supp.")
USELESS = "is out of range of the fighting"
DUEL = ("Win", "Lose")
DUEL_KEY = "One against one, the chance that the enemy aborts or is shot down, and that yours is."


def values(state: State, unit: UnitNumber) -> list[str]:
    face = state.face(unit)
    if state.kit.units[unit].kind != "air":
        return [rows.NOTHING, rows.NOTHING, str(face.support)]
    return [str(face.rating), str(face.strike or rows.NOTHING), rows.points(face.support)]


def worth(state: State, unit: UnitNumber) -> float:
    face = state.face(unit)
    return face.rating + (face.strike + face.support / 2 - state.kit.units[unit].pilot) / 2


def as_fighter(state: State, unit: UnitNumber) -> list[str]:
    return [rows.pilot(state, unit), *rows.armament(state, unit)]


def by_values(state: State, decision: Asked, shown: Prompt, verb: str, best_first: bool) -> None:
    sign = 1 if best_first else -1
    rows.one_of(
        state,
        decision,
        shown,
        verb,
        VALUES,
        lambda unit: values(state, unit),
        lambda unit: sign * worth(state, unit),
        lambda unit: [rows.pilot(state, unit)],
    )


def _theirs(state: State, decision: Asked) -> bool:
    return state.kit.units[decision.options[0].value].side != decision.side


def air_ground(state: State, decision: Asked, shown: Prompt) -> None:
    by_values(state, decision, shown, "Ground {}", best_first=_theirs(state, decision))


def air_loss(state: State, decision: Asked, shown: Prompt) -> None:
    by_values(state, decision, shown, "{} loses a step", best_first=_theirs(state, decision))
    for unit, choice in each(decision, shown):
        back = state.kit.units[unit].faces[-1]
        reduced = f"It is reduced to air combat {back.rating} and strike {back.strike}."
        say(choice, reduced if state.steps(unit) > 1 else "It is eliminated.")


def reach_from(state: State, unit: UnitNumber, base: Base) -> str:
    """What an air unit could do from a base."""
    trial = supposing(state)
    bases.station(trial, unit, base)
    fights = any(bases.reaches(trial, unit, sky) for sky in bases.CONTESTED_SKIES)
    places = {TAIWAN: "Taiwan", PRC_BOX: "the PRC Box"}
    within = [name for place, name in places.items() if bases.reaches(trial, unit, place)]
    if within:
        return f"reaches {listed(within)}"
    return "can fight for air superiority, but cannot reach Taiwan" if fights else USELESS


def air_rebase(state: State, decision: Asked, shown: Prompt) -> None:
    by_values(state, decision, shown, "Rebase {}", best_first=True)
    shown.suggested = END.id
    for unit, choice in each(decision, shown):
        if unit is not None:
            others = listed([spots.base(state, base) for base in sending.new_bases(state, unit)])
            say(choice, f"Where it is, it {reach_from(state, unit, bases.base_of(state, unit))}. Open to it: {others}.")


def to_base(state: State, choice: Choice, base: Base, verb: str) -> None:
    choice.notch = choice.box = spots.base(state, base)
    choice.label = f"{verb} {state.kit.units[base.ship] if isinstance(base, Board) else the_place(state.kit, base)}"


def air_base(state: State, decision: Asked, shown: Prompt) -> None:
    unit, moving = decision.about, state.step == "air_rebasing"
    shown.counter, shown.dial, shown.suggested = state.kit.units[unit].id, "Base", shown.choices[0].id
    shown.tentative = moving or decision.kind == "rebuild_air"
    for base, choice in each(decision, shown):
        to_base(state, choice, base, "Base it in" if isinstance(base, int) else "Base it aboard")
        if state.kit.units[unit].kind == "air":
            say(choice, f"From there it {reach_from(state, unit, base)} (13.2-a).")
        say(choice, "The move is its flight for this turn (S22.1-b)." * moving)


def sorties(state: State, decision: Asked, shown: Prompt) -> None:
    party, side = group(state, decision, shown), state.actor
    ranked = sorted(party.members, key=lambda unit: (-state.face(unit).rating, worth(state, unit)))
    ratings = sorted({state.face(unit).rating for unit in ranked}, reverse=True)
    tiers = [(f"Air {least}+", [n for n in ranked if state.face(n).rating >= least]) for least in ratings[:-1]]
    shown.listing = Listing(
        rows.picks(state, "", VALUES, ranked, lambda unit: values(state, unit), lambda n: rows.armament(state, n)),
        rows.presets(state, party, [("None", ()), *tiers, ("All", ranked)]),
    )
    foes, levels = sending.fighters(state, ENEMY[side]), state.kit.charts.air_levels
    ready = [n for n in state.kit.aircraft[side] if state.in_play(n) and state.air_box(n) == "ready"]
    left = [n for n in ready if n not in party.chosen and (state.face(n).strike or state.face(n).support)]
    ratios = listed([f"{level.ratio}:1 {name}" for name, level in zip(LEVELS[1:], levels[1:], strict=True)])
    say(
        shown.choices[0],
        f"Yours average {_rating(state, party.chosen)} in air combat." * bool(party.chosen),
        f"The enemy can send up to {len(foes)}, which average {_rating(state, (*foes,))}."
        if foes
        else "The enemy has no fighter to send.",
        f"The ratio of those left after the fight decides: {ratios} (S22.6.4-b).",
        f"Only they can escort and intercept. You keep {len(left)} for strikes and support.",
    )


def _rating(state: State, units: Units) -> str:
    return f"{sum(state.face(unit).rating for unit in units) / max(1, len(units)):.1f}"


def _duel(state: State, ours: UnitNumber, theirs: UnitNumber) -> duels.Ends:
    """In the fight that is going on: for air superiority, or over a mission."""
    if not (mission := state.mission):
        return duels.duel(state, ours, theirs, STRAIT)
    troops = mission.units if mission.kind not in ("strike", "support") else ()
    return duels.duel(state, ours, theirs, mission.place, (*mission.units, *mission.weasels), troops)


def _figures(ends: duels.Ends) -> list[str]:
    ours, theirs = duels.prospects(ends)
    return [percent(theirs.out), percent(ours.out)]


def engage(state: State, decision: Asked, shown: Prompt) -> None:
    pairing = decision.about
    foes = [kin[0] for kin in rows.alike(state, pairing.theirs, by_pilot=True)]

    @cache
    def best(unit: UnitNumber) -> tuple[UnitNumber, duels.Ends]:
        return max(((foe, _duel(state, unit, foe)) for foe in foes), key=lambda pair: duels.edge(pair[1]))

    rows.one_of(
        state,
        decision,
        shown,
        "Engage with {}",
        DUEL,
        lambda unit: _figures(best(unit)[1]),
        lambda unit: duels.edge(best(unit)[1]),
        lambda unit: [rows.pilot(state, unit), f"best against {rows.model(state, best(unit)[0])}"],
        DUEL_KEY,
    )
    for unit, choice in each(decision, shown):
        if unit is None:
            choice.label, shown.suggested = "Pair off the rest", choice.id
            say(choice, "The best first, each on the best enemy that it outrates, or else the weakest. Spares gang up.")
    shown.text += f". Still free: {len(pairing.ours)} of yours and {len(pairing.theirs)} of theirs"


def _against(state: State, decision: Asked, shown: Prompt, ours: UnitNumber, verb: str, more: rows.Figures) -> None:
    units, ends = state.kit.units, cache(lambda foe: _duel(state, ours, foe))
    rows.one_of(
        state, decision, shown, verb, DUEL, lambda n: _figures(ends(n)), lambda n: duels.edge(ends(n)), more, DUEL_KEY
    )
    shown.counter = units[ours].id
    for foe, choice in each(decision, shown):
        if foe is not None:
            at_risk(shown, choice, duels.fate(ends(foe), 1, "The enemy", friendly=False))
            at_risk(shown, choice, duels.fate(ends(foe), 0, f"Your {units[ours]}", friendly=True))


def opponent(state: State, decision: Asked, shown: Prompt) -> None:
    _against(state, decision, shown, decision.about.fighter, "Engage {}", lambda foe: as_fighter(state, foe))
    shown.tentative = True


def _engaged_with(state: State, unit: UnitNumber) -> str:
    enemy = ENEMY[state.kit.units[unit].side]
    found = [each.of(enemy) for each in state.engagements if unit in each.prc + each.allied]
    return f"fighting {names(state, found[-1])}" if found else ""


def gang_up(state: State, decision: Asked, shown: Prompt) -> None:
    _against(state, decision, shown, decision.about, "Gang up on {}", lambda foe: [_engaged_with(state, foe)])
    for foe, choice in each(decision, shown):
        if foe is None:
            say(choice, "It takes no risk, and is still in the air when the fight is over.")
        else:
            say(choice, "Two against one will do better than shown: the enemy fires on only one of them in a round.")


def prey(state: State, decision: Asked, shown: Prompt) -> None:
    mission = state.mission
    assert mission

    def role(unit: UnitNumber) -> list[str]:
        laden = "suppression" if unit in mission.weasels else {"strike": "striker", "support": "support"}
        name = laden if isinstance(laden, str) else laden.get(mission.kind, "troops")
        return ["escort" if unit in mission.escorts else name, _engaged_with(state, unit)]

    _against(state, decision, shown, decision.about, "Attack {}", role)
    if any(foe is None for foe, _ in each(decision, shown)):
        shown.text += ". Only the dogfight is left, and the figures are for a whole fight"


def air_target(state: State, decision: Asked, shown: Prompt) -> None:
    aim = decision.about
    hurting = ("X", "DA", *["Ad/D"] * (aim.round == "dogfight"))

    def chance(target: UnitNumber, results: tuple[str, ...]) -> float:
        return sum(share for result, share in combat.chances(state, aim, target).items() if result in results)

    rows.one_of(
        state,
        decision,
        shown,
        "Fire on {}",
        ("Out", "Step"),
        lambda unit: [percent(chance(unit, ("X", "DA", "A"))), percent(chance(unit, hurting))],
        lambda unit: chance(unit, ("X", "DA", "A")) + chance(unit, hurting),
        lambda unit: [f"air combat {state.face(unit).rating}", *as_fighter(state, unit)],
        "The chance that it aborts or is shot down, and that it loses a step or more.",
    )
    shown.counter = state.kit.units[aim.firer].id
    for target, choice in each(decision, shown):
        at_risk(shown, choice, duels.one_shot(state, aim, target))


def air_arrival(state: State, decision: Asked, shown: Prompt) -> None:
    party = group(state, decision, shown)
    shown.box, shown.dial = None, "Base"
    shown.listing = Listing(rows.picks(state, "", VALUES, party.members, lambda unit: values(state, unit)))
    idle: dict[str, int] = {}
    for base, choice in commits(decision, shown):
        to_base(state, choice, base, f"Send {count(len(party.chosen), 'squadron')} to")
        reaches: dict[str, list[str]] = {}
        for unit in party.chosen:
            reaches.setdefault(reach_from(state, unit, base), []).append(rows.model(state, unit))
        say(choice, *(f"Each {listed([*dict.fromkeys(models)])} {words}." for words, models in reaches.items()))
        idle[choice.id] = len(reaches.get(USELESS, ()))
    shown.suggested = min(idle, key=idle.__getitem__)


def f35c(state: State, decision: Asked, shown: Prompt) -> None:
    fresh = state.kit.units[decision.about]
    by_values(state, decision, shown, "Replace {}", best_first=False)
    face = fresh.faces[0]
    for unit, choice in each(decision, shown):
        if unit is not None:
            say(
                choice,
                f"{fresh} has air combat {face.rating}, strike {face.strike} and support {rows.points(face.support)}.",
            )


def japanese_air(state: State, decision: Asked, shown: Prompt) -> None:
    by_values(state, decision, shown, "Make {} whole", best_first=True)
    shown.suggested = shown.choices[0].id
    for unit, choice in each(decision, shown):
        say(choice, "It regains its step." if state.in_play(unit) else "It comes back in Japan, at full strength.")
