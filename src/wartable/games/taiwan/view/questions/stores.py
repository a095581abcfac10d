"""The questions of supply, repairs, air replacements and the Marines' reorganization."""

from wartable.board import grid
from wartable.engine.decisions import END
from wartable.engine.layout import each
from wartable.engine.views import Prompt, Risk
from wartable.engine.views.listings import Entry, Listing, Section
from wartable.engine.wording import capital, count, listed
from wartable.games.taiwan.advanced.air import cover
from wartable.games.taiwan.advanced.ground import purchases, task_forces
from wartable.games.taiwan.advanced.ground import resupply as resupplying
from wartable.games.taiwan.advanced.strikes.targets import TRACK_NAMES
from wartable.games.taiwan.missions import TRACKS, Defences, Track
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules.network import Network
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import chores, risks
from wartable.games.taiwan.view.counters import brief
from wartable.games.taiwan.view.laying import Asked, at_risk, look_at, names, say
from wartable.games.taiwan.view.questions import fighters, rows
from wartable.games.taiwan.view.risks import Reading

SUPPLIED: dict[str, Reading] = {"yes": ("In supply", "good"), "no": ("Still out of supply", "bad")}


def buy_supply(state: State, decision: Asked, shown: Prompt) -> None:
    numbers, network = state.kit.numbers, Network(state, state.actor)
    for purchase, choice in each(decision, shown):
        if purchase is None:
            shown.suggested = choice.id
            units = [unit for unit in state.kit.ground[state.actor] if state.at[unit] > LAST_AREA]
            cut_off = [unit for unit in units if not network.trace(unit)[0]]
            say(choice, f"Cut off as things stand: {names(state, cut_off)}." if cut_off else "No unit is cut off.")
        elif purchase.msus:
            msu = purchase.msus[0]
            works = network.depot_works(state.kit.units[msu].nation, state.at[msu])
            say(choice, f"A depot supplies within {numbers.depot_range} MP, and never moves (S19.4-c).")
            choice.warning = None if works else "It has no line to a source there, and would supply nobody for now."
        else:
            say(choice, f"An MSU moves, and carries supply {numbers.msu_range} MP beyond itself (S19.4-b).")
            shipped = f"{purchases.PRC_DEPOT_MSUS} that come by sea can become a depot (10.2-a)."
            say(choice, shipped * (state.actor == PRC))


def raise_msu(state: State, decision: Asked, shown: Prompt) -> None:
    chores.somewhere(state, decision, shown)
    shown.tentative = True


def resupply(state: State, decision: Asked, shown: Prompt) -> None:
    units, price, loads, drops = state.kit.units, count(state.kit.numbers.resupply_cost, "supply point"), [], []
    for value, choice in each(decision, shown):
        if isinstance(value, resupplying.Emptying):
            say(choice, f"It is certain and free, but the MSU is gone (S19.4-b). For {names(state, value.units)}.")
            detail = f"{rows.base(state, value.msu)}, for {count(len(value.units), 'unit')}"
            loads.append(Entry([choice.id], units[value.msu].name, ["100%"], detail, units[value.msu].id))
        elif value is not None:
            chance, choice.label = resupplying.chance(state, value), f"Resupply {choice.label}: {price}"
            found = risks.read({"yes": chance, "no": 1 - chance}, SUPPLIED)
            at_risk(shown, choice, Risk("Emergency resupply", "S19.6-a", found))
            detail, choice.like = rows.particulars(state, value), "by air"
            drops.append(Entry([choice.id], units[value].name, [rows.percent(chance)], detail, units[value].id))
    sections = [Section("Use up an MSU", loads, ["Works"]), Section(f"By air, for {price} each", drops, ["Works"])]
    shown.asks_for, shown.listing = "unit", Listing([section for section in sections if section.entries])


def repair(state: State, decision: Asked, shown: Prompt) -> None:
    entries = []
    for ruin, choice in each(decision, shown):
        if ruin:
            choice.hex, choice.look = grid.name(ruin.hex), "base"
            say(choice, "It is left with 2 damage, of which 1 goes in each later turn (S27.7-a).")
            name = ruin.name(state)
            entries.append(Entry([choice.id], capital(name), [str(ruin.cost)]))
    shown.asks_for, shown.listing = "hex", Listing([Section("", entries, ["Cost"])])


def _bite(state: State, tracks: Defences, track: Track) -> float:
    """The chance that a track's roll has any effect."""
    return 1 - state.kit.tables.chances(track, 0, cover.column(state, tracks, track)).get("-", 0)


def repair_tracks(state: State, decision: Asked, shown: Prompt) -> None:
    now, entries = state.defences[state.actor], []
    for work, choice in each(decision, shown):
        if work:
            after = Defences(*(now.level(track) + gain for track, gain in zip(TRACKS, work.levels, strict=True)))
            raised = [track for track in TRACKS if after.level(track) > now.level(track)]
            name = listed([f"{TRACK_NAMES[track]} {now.level(track)} to {after.level(track)}" for track in raised])
            figures = [rows.percent(_bite(state, after, track)) for track in TRACKS]
            entries.append(Entry([choice.id], name, figures, count(work.cost, "supply point") * bool(work.cost)))
    before = listed([f"{_bite(state, now, track):.0%}" for track in TRACKS])
    key = f"The chance that each unmodified roll has an effect. As things stand: {before}."
    shown.listing, shown.suggested = (
        Listing([Section("", entries, ["Det.", "SAM", "AAA"])], key=key),
        shown.choices[0].id,
    )


def replace_air(state: State, decision: Asked, shown: Prompt) -> None:
    fighters.by_values(state, decision, shown, "Buy a step for {}", best_first=True)
    shown.suggested = END.id
    for unit, choice in each(decision, shown):
        if unit is not None:
            back = "It comes back reduced." if len(state.kit.units[unit].faces) > 1 else "It comes back."
            say(choice, "It returns to full strength." if state.in_play(unit) else back)


def task_force(state: State, decision: Asked, shown: Prompt) -> None:
    for forming, choice in each(decision, shown):
        if forming:
            look_at(state, shown, forming.place)
            whole = state.kit.units[forming.force].faces[-task_forces.reduced(state, forming)]
            attack = sum(state.face(unit).attack for unit in forming.battalions)
            defence = sum(state.face(unit).defence for unit in forming.battalions)
            say(choice, f"{names(state, forming.battalions)}, {attack}-{defence} between them,")
            say(
                choice, f"become one {whole.attack}-{whole.defence}-{whole.move} unit of efficiency {whole.efficiency}."
            )


def marine_hq(state: State, decision: Asked, shown: Prompt) -> None:
    look_at(state, shown, decision.about)
    shown.asks_for, shown.dial, shown.suggested = "unit", "HQ", shown.choices[0].id
    for hq, choice in each(decision, shown):
        if hq is not None:
            choice.notch, choice.label = choice.label, f"Bring back {choice.label}"
            say(choice, f"{brief(state, hq)}. On the coast it supplies the Marines (10.4.3-a).")


def us_msu(state: State, decision: Asked, shown: Prompt) -> None:
    shown.dial, shown.suggested = "Take", shown.choices[0].id
    for hex, choice in each(decision, shown):
        choice.notch = f"MSU at {choice.label}" if hex else "The points"
        if hex:
            choice.label, choice.look = f"Take a US MSU at {choice.label}", "base"
            say(choice, f"It carries supply {state.kit.numbers.msu_range} MP beyond itself, to US units (10.4.2-b).")
        else:
            say(choice, f"You have {count(state.supply_points.get(state.actor, 0), 'supply point')}.")
