"""S18.3: committing HQs to a ground combat."""

from __future__ import annotations

from collections.abc import Callable

from wartable.board.answers import refuse
from wartable.engine.decisions import Option, ask
from wartable.engine.wording import count
from wartable.errors import IllegalAction
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import at_place, named
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.rules import headquarters
from wartable.games.taiwan.rules.questions import Bar, about_unit, refuse_unit
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import Battle, State, Tally, Units

Reckon = Callable[[tuple[Units | None, Units | None]], Tally]

NO_HQ: Option[Units] = Option("none", "No HQ support", ())


async def commit(state: State, reckon: Reckon) -> tuple[Units, Units]:
    """S9.1-c: the attacker first. The defender is not offered an HQ that would leave the roll as it is."""
    if not state.kit.advanced:
        return (), ()
    tally = reckon(((), None))
    attackers, defenders = (tuple(share.unit for share in side) for side in (tally.attack, tally.defence))
    offers = {hqs: reckon((hqs, None)) for hqs in headquarters.offers(state, attackers, attacking=True)}
    ours = await _choose(state, attackers, offers, attacking=True)
    offers = {hqs: reckon((ours, hqs)) for hqs in headquarters.offers(state, defenders, attacking=False)}
    alone = offers[()].column, offers[()].drm
    offers = {hqs: each for hqs, each in offers.items() if not hqs or (each.column, each.drm) != alone}
    return ours, await _choose(state, defenders, offers, attacking=False)


async def _choose(state: State, units: Units, offers: dict[Units, Tally], attacking: bool) -> Units:
    kit, side, place = state.kit, state.actor if attacking else ENEMY[state.actor], offers[()].place
    state.battle = Battle(offers[()])

    def options() -> list[Option[Units]]:
        return [
            Option(f"hq:{'+'.join(kit.ids(hqs))}", f"Support with {named(kit, hqs)}", hqs) if hqs else NO_HQ
            for hqs in offers
        ]

    def bar(hq: UnitNumber) -> Bar:
        idle = (hq,) not in offers and ("would not change the odds", "S18.3-a")
        return headquarters.cannot_support(state, hq, units) or idle or None

    def why(answer: str) -> IllegalAction | None:
        ids = answer.removeprefix("hq:").split("+", len(kit.units))
        hqs = [kit.unit_numbers[id] for id in ids if id in kit.unit_numbers]
        if len(hqs) > (most := kit.numbers.attack_hqs if attacking else kit.numbers.defence_hqs):
            return refuse(f"No more than {count(most, 'HQ')} may support you in this combat", "S18.3-b")
        refusals = (refuse_unit(state, hq, bar(hq)) for hq in hqs)
        return next(filter(None, refusals), None) or about_unit(state, side, bar)(answer)

    prompt = f"Commit HQ support to the {'attack' if attacking else 'defence'} {at_place(kit, place)}?"
    hqs = await ask(side, "hq_support", "S18.3-b", prompt, options, why, about=offers)
    state.battle = Battle(offers[hqs])
    for hq in hqs:
        headquarters.spend(state, hq)
        state.tell(News("S18.3-a", "hq_supports", side, (hq,), place, headquarters.share(state, hq).value))
    return hqs
