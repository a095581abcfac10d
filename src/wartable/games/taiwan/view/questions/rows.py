"""Pieces as the rows of a listing."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from msgspec.structs import replace

from wartable.engine.groups import Group, only
from wartable.engine.layout import each
from wartable.engine.views import Prompt
from wartable.engine.views.listings import Entry, Listing, Preset, Section
from wartable.engine.wording import signed
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.places import ELIMINATED, PRC_BOX
from wartable.games.taiwan.state import FLIPPED, State, Units
from wartable.games.taiwan.view.laying import Asked

Figures = Callable[[UnitNumber], Sequence[str]]

NOTHING = "\N{EN DASH}"
MISSILES = {"standoff": "stand-off missiles", "long_range": "long-range missiles"}


def percent(chance: float) -> str:
    return f"{chance:.0%}" if chance > 1e-9 else NOTHING


def mean(value: float) -> str:
    return f"{value:.1f}" if value > 1e-9 else NOTHING


def points(halves: int) -> str:
    return f"{halves // HALVES or ''}{'½' * (halves % HALVES)}" or NOTHING


def base(state: State, unit: UnitNumber) -> str:
    """Nearly all the PRC's aircraft are in its box, so that goes unsaid."""
    if unit in state.aboard:
        return state.kit.units[state.aboard[unit]].name
    if state.at[unit] == PRC_BOX and state.kit.units[unit].kind == "air":
        return ""
    return state.kit.label(state.at[unit]) if state.in_play(unit) else "eliminated" * (state.at[unit] == ELIMINATED)


def model(state: State, unit: UnitNumber) -> str:
    counter = state.kit.units[unit]
    return counter.name.partition(" #")[0] if counter.kind == "air" else counter.name


def particulars(state: State, unit: UnitNumber, *more: str) -> str:
    reduced = state.status[unit] & FLIPPED and state.kit.units[unit].kind != "ship"
    damage = state.damage.get(unit, 0)
    return ", ".join(
        filter(None, (base(state, unit), "reduced" * bool(reduced), f"{damage} damage" * bool(damage), *more))
    )


def armament(state: State, unit: UnitNumber) -> list[str]:
    counter = state.kit.units[unit]
    return [MISSILES.get(counter.missiles, ""), "stealth" * ("stealth" in counter.traits)]


def pilot(state: State, unit: UnitNumber) -> str:
    return f"pilot {signed(skill)}" if (skill := state.kit.units[unit].pilot) else ""


def alike(state: State, units: Iterable[UnitNumber], by_pilot: bool) -> list[Units]:
    """Aircraft of one type, strength and base are put together, the best pilots first."""
    found: dict[Hashable, list[UnitNumber]] = {}
    for unit in units:
        counter = state.kit.units[unit]
        kind = model(state, unit), state.face(unit), base(state, unit), state.air_box(unit), counter.pilot * by_pilot
        found.setdefault(kind, []).append(unit)
    return [tuple(sorted(kin, key=lambda unit: state.kit.units[unit].pilot)) for kin in found.values()]


def picks(
    state: State,
    title: str,
    heads: Sequence[str],
    units: Iterable[UnitNumber],
    figures: Figures,
    more: Figures = lambda _: (),
) -> list[Section]:
    """Members of a group, if there are any. A row's figures are those of its best pilot."""
    entries = [
        Entry(state.kit.ids(kin), model(state, kin[0]), [*figures(kin[0])], particulars(state, kin[0], *more(kin[0])))
        for kin in alike(state, units, by_pilot=False)
    ]
    return [Section(title, entries, [*heads])] * bool(entries)


def presets(state: State, party: Group, offers: Iterable[tuple[str, Iterable[UnitNumber]]]) -> list[Preset]:
    """Of offers that come to the same, the first is kept."""
    labels: dict[Units, str] = {}
    for label, units in offers:
        labels.setdefault(tuple(sorted(units)), label)
    found = [Preset(label, only(state.kit.ids(units)), units == party.chosen) for units, label in labels.items()]
    return found if len(found) > 1 else []


def offer_swaps(state: State, decision: Asked, shown: Prompt) -> None:
    """A click on one for which the group has no room puts it in the place of another, if possible an unlike one."""
    party: Group = decision.about
    for unit, pick in zip(party.members, shown.picks, strict=True):
        rivals = (
            sorted(party.chosen, key=lambda rival: model(state, rival) == model(state, unit)) if pick.barred else ()
        )
        swaps = (only(state.kit.ids(sorted({*party.chosen, unit} - {rival}))) for rival in rivals)
        if swap := next(filter(decision.find, swaps), None):
            shown.picks[shown.picks.index(pick)] = replace(pick, answer=swap, barred=None)


def one_of(
    state: State,
    decision: Asked,
    shown: Prompt,
    verb: str,
    heads: Sequence[str],
    figures: Figures,
    rank: Callable[[UnitNumber], float],
    more: Figures = lambda _: (),
    key: str = "",
) -> None:
    """A question whose answer is a unit. The highest in `rank` comes first, and is suggested."""
    units, choices = state.kit.units, {unit: choice for unit, choice in each(decision, shown) if isinstance(unit, int)}
    kinds = sorted(alike(state, choices, by_pilot=True), key=lambda kin: -rank(kin[0]))
    for kin in kinds:
        for unit in kin:
            choices[unit].label, choices[unit].like = verb.format(units[unit]), units[kin[0]].id
    entries = [
        Entry(
            [choices[unit].id for unit in kin],
            model(state, kin[0]) if len(kin) > 1 else units[kin[0]].name,
            [*figures(kin[0])],
            particulars(state, kin[0], *more(kin[0])),
            units[kin[0]].id,
        )
        for kin in kinds
    ]
    shown.asks_for, shown.suggested = "unit", entries[0].ids[0]
    shown.listing = Listing([Section("", entries, [*heads])], key=key)
