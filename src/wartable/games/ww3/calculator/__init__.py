"""A shot or an exchange of fire at a real table: the board's own forecast, and the rules' own dice."""

from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from wartable.engine.odds.fights import (
    Addend,
    Favours,
    Fight,
    Procedure,
    Spread,
    Sum,
    Upshot,
    exactly,
    prospect,
)
from wartable.engine.odds.forms import Given
from wartable.engine.views.tabletop import Modifier, Volley
from wartable.engine.wording import capital, count, signed
from wartable.games.ww3.calculator import forms, sketch
from wartable.games.ww3.calculator.sketch import SHOOTER, SPOTTER, TARGET
from wartable.games.ww3.calculator.telling import told
from wartable.games.ww3.events.wording import MODIFIERS, VISIBILITY, minus
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.rules import aiming, exchange, results, spotting, targets
from wartable.games.ww3.rules.aiming import Aim
from wartable.games.ww3.rules.spotting import EXCUSED, Look
from wartable.games.ww3.state import State
from wartable.games.ww3.view import forecasts
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance
from wartable.packs.words import keyword

WAYS = 6**7  # a call, two dice to detect, two for initiative and two for effect


def combats(pack: Pack) -> list[Procedure]:
    kit = sketch.kit_for(pack)
    return [
        Procedure(forms.shot(kit.armoury), partial(_shot, kit)),
        Procedure(forms.exchange(kit.armoury), partial(_exchange, kit)),
    ]


@lru_cache(maxsize=64)
def _rows(pack: Pack, file: str, key: str) -> list[tuple[str, Provenance]]:
    return [(keyword(row.text(key)), row.provenance()) for row in pack.table(file, key)]


def _sources(kit: Kit, given: Given, aims: Sequence[Aim]) -> dict[str, list[Provenance]]:
    types = [given[role][0]["type"] for role in ("shooter", "target")]
    weapons = {shot.weapon.lower() for aim in aims for shot in aim.shots[:1]}
    watched = {aim.target.place == "raid" for aim in aims if aim.look.score}  # whether it is in the air
    return {
        "types of stand": [kit.armoury.provenance.get(id, "owner") for id in types],
        "the scores for effect": [whose for id, whose in _rows(kit.pack, "effect.csv", "shooter") if id in weapons],
        "the results table": [whose for _, whose in _rows(kit.pack, "results.csv", "modified_die")],
        "modifiers": [whose for _, whose in _rows(kit.pack, "modifiers.csv", "key")],
        "detection distances": [
            whose for id, whose in _rows(kit.pack, "detection.csv", "target") if (id == "aircraft") in watched
        ],
    }


def _barred(bar: Bar) -> Fight:
    return Fight(f"No shot. {bar.reason.removesuffix('.')} ({bar.rule})")


def _option(state: State, given: Given) -> str:
    """A flight takes none, and a battery does not move."""
    place = state.stands[SHOOTER].place
    return "C" if place == "table" and given["shooter"][0]["moving"] else "B" if place in ("table", "reserve") else ""


def _shot(kit: Kit, given: Given) -> Fight:
    state = sketch.position(kit, given)
    shooter, target = state.stands[SHOOTER], state.stands[TARGET]
    cover = spotting.cover_of(state, target, state.make(shooter), spotting.sight(state, shooter, target).masked[1])
    aim = aiming.aim(state, shooter, target, _option(state, given), Look(shooter, given["range"], cover, EXCUSED))
    if aim.bar:
        return _barred(aim.bar)

    async def fire() -> None:
        await results.suffer(state, [(TARGET, await exchange.shoot(state, aim, aim.shots[0]))])

    volley = forecasts.sure_shot(state, aim, aim.shots[0]).out
    score, result = _effect(state, volley, "")
    return Fight(
        f"{volley.weapon} needs {score.total}" + f", result die {result.total}" * (result.total != "0"),
        [score, result],
        [_spread(state, aim, volley, "Result")],
        lambda dice: told(state, fire(), dice),
        _riders(state),
        _sources(kit, given, [aim]),
    )


def _aim(state: State, given: Given) -> tuple[Aim | Bar, bool]:
    """And whether the target may reply."""
    shooter, target = state.stands[SHOOTER], state.stands[TARGET]
    make = state.make(shooter)
    if make.kind == "battery" or given["shooter"][0]["spotted"]:
        # The HQ is only there to make the call, and must not be taken for the spotter.
        state.groups = (replace(state.groups[0], members=(SHOOTER, SPOTTER)), state.groups[1])
        return targets.indirect(state, shooter, target), False
    if "raid" in (shooter.place, target.place):
        aim = aiming.aim(state, shooter, target)
        return aim.bar or aim, False
    return targets.direct(state, shooter, target, _option(state, given), shooter.facing), True


def _exchange(kit: Kit, given: Given) -> Fight:
    state = sketch.position(kit, given)
    aim, replies = _aim(state, given)
    if isinstance(aim, Bar):
        return _barred(aim)

    async def fire() -> None:
        state.put(aim.shooter)
        if await targets.answers_the_call(state, aim.shooter):
            await (exchange.exchange if replies else exchange.one_sided)(state, aim)

    comes, notes = forecasts.called(state, aim.shooter)
    if replies:
        forecast, back = forecasts.of_exchange(state, aim), aiming.aim(state, aim.target, aim.shooter)
        assert forecast.back
        volleys = [(aim, forecast.out, "Shooter"), (back, forecast.back, "Target")]
        notes.append("Each stand is taken to fire its best weapon whenever it may (initiative-k).")
    else:
        volleys = [(aim, forecasts.volley(state, aim, comes * aim.look.chance), "Shooter")]
        notes += ["The defenders' shots at the flight come first (sequence-n)."] * (aim.shooter.place == "raid")
    sums = [each for volley in volleys for each in _working(state, *volley, replies)]
    spreads = [
        _spread(state, each, volley, f"On the {'shooter' if each is not aim else 'target'}")
        for each, volley, _ in volleys
    ]
    needs = [f"{role} needs {minus(each.shots[0].needed)}" if each.shots else "No reply" for each, _, role in volleys]
    return Fight(
        ", ".join(needs).capitalize(),
        sums,
        spreads,
        lambda dice: told(state, fire(), dice),
        notes + _riders(state),
        _sources(kit, given, [each for each, _, _ in volleys]),
    )


def _riders(state: State) -> list[str]:
    return ["Any passengers share the result (results-u)."] * ("carries" in state.units[TARGET].make.features)


def _addends(modifiers: Sequence[Modifier]) -> list[Addend]:
    return [Addend(capital(each.label), signed(each.value), each.rule) for each in modifiers]


def _total(modifiers: Sequence[Modifier]) -> int:
    return sum(each.value for each in modifiers)


def _chart(state: State, key: str, words: str) -> Addend:
    """A modifier that waits on a die."""
    return Addend(words.format(signed(state.kit.charts.modifiers[key])), "", MODIFIERS[key][1])


def _effect(state: State, volley: Volley, whose: str) -> tuple[Sum, Sum]:
    base, *changes = volley.score
    score = [Addend(base.label, str(base.value), base.rule), *_addends(changes)]
    margins = [
        _chart(state, "excess", "Then {} for each pip of the effect die over the score"),
        _chart(state, "shortfall", "Or {} for each pip under it"),
    ]
    return (
        Sum(f"{whose}score for effect".capitalize(), minus(_total(volley.score)), score),
        Sum(f"{whose}result die".capitalize(), signed(_total(volley.result)), _addends(volley.result) + margins),
    )


def _working(state: State, aim: Aim, volley: Volley, role: str, contested: bool) -> list[Sum]:
    sums = [_detection(state, aim, role)]
    if contested:
        addends = [*_addends(volley.initiative), _chart(state, "detected", "Then {} if it has detected the enemy")]
        sums.append(Sum(f"{role}'s initiative", signed(_total(volley.initiative)), addends))
    if aim.bar:
        return [*sums, Sum(f"{role}'s shot", "none", [Addend(aim.bar.reason, "", aim.bar.rule)])]
    return [*sums, *_effect(state, volley, f"{role}'s ")]


def _detection(state: State, aim: Aim, role: str) -> Sum:
    look, title = aim.look, f"{'Spotter' if aim.look.watcher.n == SPOTTER else role} detects on"
    if look.bar or look.score is None:
        return Sum(title, "no die", [Addend(look.bar.reason, "", look.bar.rule)] if look.bar else [])
    if look.score == EXCUSED:
        return Sum(
            title, "any die", [Addend("No roll is needed", "", "types-u" if aim.shooter.place == "raid" else "types-r")]
        )
    near = look.gap <= look.bands[0]
    row = f"{spotting.seen_as(state, aim.target, look.cover, look.watcher)}, within {look.bands[not near]:,} m"
    words, rule = MODIFIERS["halted_or_fire_marker"]
    addends = [
        Addend(row, str(look.score), "detection-c" if near else "detection-d"),
        *(Addend(VISIBILITY[each], "", each) for each in spotting.visibility(state, look, aim.target)),
        *[Addend(f"The die is {signed(look.bonus)} for {words}", signed(-look.bonus), rule)] * bool(look.bonus),
    ]
    return Sum(title, f"{max(1, look.score - look.bonus)}+", addends)


def _spread(state: State, aim: Aim, volley: Volley, title: str) -> Spread:
    numbers = state.kit.numbers
    favours: Favours = "attacker" if aim.target.n == TARGET else "defender"
    fires, pins, repulses, destroys = (
        exactly(each, WAYS) for each in (volley.fires, volley.pins, volley.repulses, volley.destroys)
    )
    pinned, repulsed = (
        count(each, "suppression marker") for each in (numbers.pinned_markers, numbers.repulsed_markers)
    )
    flies = state.make(aim.target).kind == "aircraft"
    retreat = "it is driven off" if flies else f"it falls back {numbers.retreat_m:,} m" * (aim.target.place == "table")
    chances = [
        ("Destroyed", "it is removed", "results-v", destroys),
        ("Repulsed", ", and ".join(filter(None, (repulsed, retreat))), "results-s" if flies else "results-l", repulses),
        ("Pinned", f"{pinned}, and it may not move nearer", "results-k", pins),
    ]
    prospects = [
        prospect(Upshot(code, words, rule, favours), chance) for code, words, rule, chance in chances if chance
    ]
    misses = ("it is no longer pinned", "results-r") if aim.target.pinned else ("nothing happens", "results-b")
    for upshot, chance in (
        (Upshot("No effect", *misses, "neither"), fires - pins - repulses - destroys),
        (Upshot("No shot", "it is not fired on", aim.bar.rule if aim.bar else "detection-a", "neither"), 1 - fires),
    ):
        prospects += [prospect(upshot, chance)] * bool(chance)
    return Spread(title, prospects)
