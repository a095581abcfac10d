"""The questions of support in a ground combat: HQs, and then aircraft, helicopters and ships."""

from collections import defaultdict
from collections.abc import Iterable

from wartable.engine.layout import each
from wartable.engine.views import Prompt
from wartable.engine.views.listings import Listing
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import support
from wartable.games.taiwan.advanced.strikes import odds as flying
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.missions import Mission
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import ships
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import State, Units
from wartable.games.taiwan.view import fights, odds
from wartable.games.taiwan.view.laying import Asked, commits, group, names, say
from wartable.games.taiwan.view.questions import flak, missions, rows

Spread = dict[int, float]

HEADS = ("Supp.", "Abort", "Loss")


def hq_support(state: State, decision: Asked, shown: Prompt) -> None:
    shown.dial, shown.suggested, units = "HQs", shown.choices[0].id, state.kit.units
    for hqs, choice in each(decision, shown):
        name = " + ".join(units[hq].name.removesuffix(" HQ") for hq in hqs) or "None"
        choice.notch = f"{name}: {odds.beaten(state, {decision.about[hqs]: 1}):.0%}"
        choice.odds = fights.foreseen(state, decision.about[hqs])
        for hq in hqs:
            say(choice, f"{units[hq]} then has {count(units[hq].uses - state.missions.get(hq, 0) - 1, 'use')} left.")
        say(choice, "An HQ that is used is detected (S18.2-a)." * bool(hqs))


def _summed(parts: Iterable[Spread]) -> Spread:
    totals: Spread = {0: 1.0}
    for part in parts:
        later: Spread = defaultdict(float)
        for before, chance in totals.items():
            for more, share in part.items():
                later[before + more] += chance * share
        totals = later
    return totals


def _given(state: State, mission: Mission) -> Spread:
    """In whole points, if it is not intercepted. Its units are detected together, or not at all."""
    risk = flying.risk(state, mission)

    def under_fire(unit: UnitNumber) -> Spread:
        fate = risk.fates[unit]
        left: Spread = defaultdict(float, {0: (fate.hit + fate.aborted) / risk.detected})
        for plus, chance in fate.through.items():
            left[support.left_of(state, unit, plus, False)] += (
                chance - (1 - risk.detected) * (not plus)
            ) / risk.detected
        return left

    found: Spread = defaultdict(float, {support.value(state, mission.units): 1 - risk.detected})
    for halves, chance in _summed(map(under_fire, mission.units)).items() if risk.detected else ():
        found[halves // HALVES] += chance * risk.detected
    return found


def arriving(state: State, side: Side, place: Place, pieces: Units) -> Spread:
    afloat = sum(ships.support_value(state, piece) for piece in pieces if state.kit.units[piece].kind == "ship")
    return _summed([{afloat: 1.0}, *(_given(state, each) for each in support.missions(state, side, place, pieces))])


def _listing(state: State, side: Side, place: Place, members: Units) -> Listing:
    units = state.kit.units
    laden, weasels, escorts = missions.roles(state, [piece for piece in members if units[piece].kind == "air"])

    def figures(piece: UnitNumber) -> list[str]:
        flown = support.missions(state, side, place, (piece,))
        fate = flying.risk(state, flown[0]).fates[piece] if flown else flying.Fate(0, 0, {})
        return [rows.points(support.halves(state, piece)), rows.percent(fate.aborted), rows.percent(fate.hit)]

    others = [piece for piece in members if units[piece].kind != "air"]
    laden.sort(key=lambda unit: -support.halves(state, unit))
    sections = rows.picks(state, "Ships and helicopters", HEADS, others, figures)
    sections += rows.picks(state, "Aircraft", HEADS, laden, figures)
    sections += rows.picks(state, "Suppression", (), weasels, lambda _: ()) + missions.escort_section(state, escorts)
    return Listing(sections)


def air_support(state: State, decision: Asked, shown: Prompt) -> None:
    side = state.actor if decision.side == state.actor else ENEMY[state.actor]
    party = group(state, decision, shown)
    place, members = party.subject, tuple(party.members)
    shown.listing = _listing(state, side, place, members)
    afloat = [piece for piece in members if state.kit.units[piece].kind == "ship"]
    offers = [("Most", support.utmost(state, side, place, [*members]))]
    offers += [("Ships only", support.utmost(state, side, place, afloat))] * bool(afloat)
    shown.listing.presets = rows.presets(state, party, [*offers, ("Clear", ())])
    rows.offer_swaps(state, decision, shown)
    reply = fights.utmost(state, ENEMY[side], place) if side == state.actor else 0
    for going, choice in commits(decision, shown):
        pieces = party.chosen if going else ()
        choice.odds = fights.supported(state, side, support.value(state, pieces), arriving(state, side, place, pieces))
        for mission in support.missions(state, side, place, pieces):
            risk = flying.risk(state, mission)
            if flak.interceptors(state, mission, risk):
                escorted = f" Escort: {names(state, mission.escorts)}." * bool(mission.escorts)
                say(choice, f"{risk.early:.0%} for early detection. {flak.threat(state, mission, risk)}{escorted}")
        say(choice, f"The defender may then add up to {reply:+d}." * bool(reply and going))
