"""Shooting: detection, tactical initiative, and the dice for effect."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.engine.decisions import Option
from wartable.games.ww3.events.fire import Contested, Fired, Looked
from wartable.games.ww3.events.turn import Befell
from wartable.games.ww3.events.wording import Mods, total
from wartable.games.ww3.kit.charts import Effect
from wartable.games.ww3.rules import aiming, morale, odds, results, spotting
from wartable.games.ww3.rules.aiming import Aim, Shot
from wartable.games.ww3.rules.questions import die, put
from wartable.games.ww3.rules.spotting import EXCUSED
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Stand, State

HOLD: Option[None] = Option("hold", "Hold fire", None)


def with_weapon(aim: Aim, weapon: str) -> Aim:
    """The aim with that weapon's shot first."""
    return replace(aim, shots=tuple(sorted(aim.shots, key=lambda shot: shot.weapon != weapon)))


async def exchange(state: State, out: Aim) -> None:
    """initiative-a to initiative-l. Both stands shoot from the position as it was before either shot."""
    aims = out, aiming.aim(state, out.target, out.shooter)
    seen = [await detect(state, aim) for aim in aims]
    lead, dice, mods = await contest(state, (out.shooter, out.target), seen)
    may = odds.entitled(state.kit.charts, lead)
    names = state.name(out.shooter), state.name(out.target)
    close = "both may shoot" if all(seen) and all(aim.shots for aim in aims) else "neither is beaten"
    outcome = close if all(may) else f"only {names[may.index(True)]} may shoot"
    state.tell(Contested("initiative-j" if all(may) else "initiative-i", names, dice, mods, outcome))
    chosen = [await _choose(state, aim, aim is out, seen[n]) if may[n] else None for n, aim in enumerate(aims)]
    hits = [(aim.target.n, await shoot(state, aim, shot)) for aim, shot in zip(aims, chosen, strict=True) if shot]
    await morale.react(state, await results.suffer(state, hits))


async def one_sided(state: State, aim: Aim, shot: Shot | None = None) -> list[int]:
    """A barrage, a raid's attack or a shot at a raid: no initiative and no reply. Gives the groups that it hurt."""
    if not await detect(state, aim):
        return []
    return await results.suffer(state, [(aim.target.n, await shoot(state, aim, shot or aim.shots[0]))])


async def detect(state: State, aim: Aim) -> bool:
    """detection-a to detection-h, initiative-b."""
    look, target = aim.look, state.name(aim.target)
    side, name = NAMES[state.side(look.watcher)], state.name(look.watcher)
    if look.bar or look.score is None:
        reason, rule = (look.bar.reason, look.bar.rule) if look.bar else ("", "detection-e")
        state.tell(Befell(rule, side, name, f"cannot detect {target}. {reason[:-1]}"))
        return False
    if look.score == EXCUSED:
        rule = "types-u" if state.make(look.watcher).weapons[0] in ("STRIKE", "CAS") else "types-r"
        state.tell(Befell(rule, side, name, f"has no need to detect {target}"))
        return True
    rule = "detection-c" if look.gap <= look.bands[0] else "detection-d"
    row = spotting.seen_as(state, aim.target, look.cover, look.watcher)
    face = await die(rule, f"{name} tries to detect {target}")
    state.tell(
        Looked(
            rule,
            side,
            name,
            target,
            look.gap,
            row,
            look.bands,
            look.score,
            look.bonus,
            face,
            shows_fire=aim.target.fire,
            shelter=spotting.shelter(state, look, aim.target),
            visibility=spotting.visibility(state, look, aim.target),
            spots_for=state.name(aim.shooter) * (look.watcher.n != aim.shooter.n),
        )
    )
    return face + look.bonus >= look.score


async def contest(
    state: State, stands: tuple[Stand, Stand], seen: Sequence[bool]
) -> tuple[int, tuple[int, int], tuple[Mods, Mods]]:
    """initiative-c to initiative-h: the first stand's lead, the dice and the modifiers."""
    bonus = (("detected", state.kit.charts.modifiers["detected"]),)
    first, second = (bonus * seen[n] + aiming.initiative(state, stands[n], stands[1 - n]) for n in (0, 1))
    one, other = [await die("initiative-c", f"Initiative for {state.name(stand)}") for stand in stands]
    return one + total(first) - other - total(second), (one, other), (first, second)


async def _choose(state: State, aim: Aim, opened: bool, seen: bool) -> Shot | None:
    """initiative-k, house-d."""
    side, name, order = state.side(aim.shooter), state.name(aim.shooter), state.order(aim.shooter.n)
    if not seen:
        state.tell(Befell("detection-a", NAMES[side], name, "has not detected its enemy, and cannot shoot"))
        return None
    if aim.bar:
        state.tell(Befell(aim.bar.rule, NAMES[side], name, f"cannot shoot. {aim.bar.reason[:-1]}"))
        return None
    shot = None if order == "hold" and not opened else aim.shots[0]
    if order == "ask":
        weapons = state.kit.charts.weapons
        options: list[Option[Shot | None]] = [
            *(Option(f"shoot:{shot.weapon}", f"Fire: {weapons[shot.weapon].name}", shot) for shot in aim.shots),
            HOLD,
        ]
        prompt = f"Does {name} {'fire' if opened else 'fire back'} at {state.name(aim.target)}?"
        shot = await put(
            state, side, "shoot" if opened else "reply", "initiative-k", prompt, lambda: options, about=aim
        )
    if shot is None:
        state.tell(Befell("initiative-k", NAMES[side], name, "holds its fire"))
    return shot


async def shoot(state: State, aim: Aim, shot: Shot) -> Effect:
    """effect-a, results-a, results-b, initiative-l."""
    charts, name, target = state.kit.charts, state.name(aim.shooter), state.name(aim.target)
    first = await die("effect-a", f"{name} fires at {target}, needing {shot.needed}")
    second = await die("results-a", f"The result on {target}")
    mods, grade = odds.margin(charts, first, shot.needed) + shot.result, state.group(aim.target).grade
    effect = charts.result(grade, second + total(mods))
    state.put(replace(state.stands[aim.shooter.n], fire=True, has_fired=True))
    side, ends = NAMES[state.side(aim.shooter)], spotting.ends(state, aim.shooter, aim.target)
    state.tell(
        Fired(
            "results-b",
            side,
            name,
            target,
            ends,
            shot.weapon,
            shot.column,
            shot.base,
            shot.score,
            (first, second),
            mods,
            grade,
            effect,
            spotting.shelter(state, aim.look, aim.target),
            marked=aim.shooter.place != "raid" and not aim.shooter.fire,
        )
    )
    return effect
