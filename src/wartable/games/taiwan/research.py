"""Next War: Taiwan for the research environments."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, get_args

import numpy as np

from wartable.engine.decisions import Decision
from wartable.engine.groups import Group
from wartable.engine.research import Faces, Flags, Focus, Reading, Research, numbers, one_of, sparse
from wartable.engine.rules import Rules
from wartable.games.taiwan.advanced.air import combat, superiority
from wartable.games.taiwan.advanced.strikes.special_forces import Errand
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Face, Kind, Unit
from wartable.games.taiwan.kit.terrain import GAITS
from wartable.games.taiwan.missions import TRACKS, AirBox, Defences, Target
from wartable.games.taiwan.places import ELIMINATED, Place
from wartable.games.taiwan.rules.voyages import Mishap, Voyage
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, SIDE_OF, SIDES, Side
from wartable.games.taiwan.state import FLIPPED, STATUS_NAMES, Lift, Season, State
from wartable.packs.words import keyword

WORDS = """
    aaa abort add advance air air_transport airbase airfield airmobile allies allow arrive attack automatic autumn
    beachhead board box bridge clear commit comply defend depot detection division draw empty end factory fly form go
    hold hq intercept interdict keep korea land launch leave lift load missiles move msu none north only overcast
    paradrop pay point port press_on raid recon refuse repair rest retreat sag sail sam sea_transport site spend spring
    stand standoff stay stop storm summer taiwan targeting theater track tracks veto via wait winter
"""
QUESTIONS = """
    abort advance air_arrival air_base air_ground air_loss air_rebase air_strike air_support air_target arrival attack
    attackers beachhead bombard buy_supply ceasefire choke_point clearing convert convoy coup coup_landing damage
    defenders deny_passage deny_sea destination diversion divert division early_amph engage escort exploit f35c flee
    fleet gang_up gun_strike gunner hq_support intercept interdict japanese_air korea_result landing landing_party
    launcher lead lift lift_party listen load loss marine_hq mines missile mission move opponent place prey raise_msu
    rebase rebuild rebuild_air refuge repair repair_tracks replace replace_air resupply retreat ride_out sail salvo
    season setup sorties stand support task_force team team_target theater track us_msu veto weather
"""
ABOUT_A_UNIT = """
    air_base arrival bombard coup_landing destination early_amph exploit f35c flee gang_up place prey raise_msu rebase
    rebuild rebuild_air retreat sail salvo stand track us_msu
"""
ABOUT_A_PLACE = "beachhead", "clearing", "deny_sea", "marine_hq"
STATUS = Flags({name: flag for name, flag in STATUS_NAMES.items() if name != "converted"})
TRAITS = "marine", "airborne", "airmobile", "air_assault", "all_weather", "standoff_strike", "stealth", "wild_weasel"


def _printed(unit: Unit, face: Face, advanced: bool) -> dict[str, float]:
    printed = {
        "attack": face.attack / 10,
        "defence": face.defence / 10,
        "movement": face.move / 10,
        "efficiency": face.efficiency / 10,
        "stacking": face.stack / 10,
        "support": face.support / 5,
        "capacity": face.capacity / 10,
        "range": min(unit.range, 30) / 10,
        "faces": len(unit.faces) / 2,
        "armoured": unit.armored,
        **one_of("kind", get_args(Kind), unit.kind),
        **one_of("gait", GAITS, unit.gait),
        **{f"trait {trait}": trait in unit.traits for trait in TRAITS},
    }
    return printed | (_advanced(unit, face) if advanced else {})


def _advanced(unit: Unit, face: Face) -> dict[str, float]:
    return {
        "HQ": unit.hq,
        "HQ range": face.reach / 10,
        "strike": face.strike / 5,
        "air combat": face.rating / 5,
        "pilot": unit.pilot / 2,
        **{track: face.defences.level(track) / 10 for track in TRACKS},
        **one_of("nation", SIDE_OF, unit.nation),
    }


class TaiwanResearch(Research[State]):
    questions = QUESTIONS.split()
    summed = ("attack", "defence", "stacking")

    def __init__(self, rules: Rules[State]) -> None:
        kit: Kit = rules.kit
        self.units = [unit.id for unit in kit.units]
        self.good_score = 2 if kit.aims else 100
        self.boxes = {place: kit.label(place) for place in (*kit.display.areas, ELIMINATED)}
        self.phases = tuple(dict.fromkeys(step.name for step in kit.procedures.steps.values()))
        formations = sorted({unit.formation for unit in kit.units} - {""})
        self.words = [*WORDS.split(), *map(keyword, self.boxes.values()), *SIDE_OF, *formations]
        self._sides = numbers([SIDES.index(unit.side) for unit in kit.units])
        self._faces = Faces(
            [[_printed(unit, face, kit.advanced) for face in (unit.faces[0], unit.faces[-1])] for unit in kit.units]
        )
        self._areas = {place: self.boxes[place] for place in kit.display.in_play}
        self._zones = sorted(set(kit.island.zones.values()))
        self._about_a_unit = frozenset(ABOUT_A_UNIT.split())

    def read(self, state: State, side: str) -> Reading:
        own = PRC if side == PRC else ALLIES
        places, status = np.array((state.at, state.status), np.intp)
        for unit, ship in state.aboard.items():
            places[unit] = state.at[ship]
        features = [self._faces.showing(status & FLIPPED), STATUS.of(status), sparse(len(places), _roles(state, own))]
        return Reading(places, self._sides, features, self._figures(state, own), _marks(state, own))

    def _figures(self, state: State, own: Side) -> dict[str, float]:
        battle = state.battle
        attack, defence = battle.tally.totals if battle else (0, 0)
        figures = {
            "air superiority": state.air(own) / 3,
            "combat attack": attack / 20,
            "combat defence": defence / 20,
            "combat column": battle.tally.column / 10 if battle else 0,
            "combat modifier": battle.tally.drm / 5 if battle else 0,
            "combat die": (battle.die + 1) / 10 if battle and battle.die is not None else 0,
            **one_of("season", get_args(Season), state.season),
            **one_of("weather", ("overcast", "storm"), state.weather()),
        }
        for whose, side in (("own", own), ("enemy", ENEMY[own])):
            figures[f"{whose} initiative"] = state.initiative == side
            figures[f"{whose} points in this turn"] = state.turn_vp.get(side, 0) / 20
            figures[f"{whose} air points"] = state.air_points.get(side, 0) / 10
            figures[f"{whose} submarines"] = state.submarines.get(side, 0) / 5
            figures[f"{whose} sea lift"] = state.sea_lift.get(side, 0) / 10
        for nation in ("PRC", "ROC", "US", "JPN"):
            figures[f"{nation} airmobile points"] = state.airmobile.get(nation, 0) / 5
            figures[f"{nation} airmobile points used"] = state.airmobile_used.get(nation, 0) / 10
            figures[f"{nation} replacements"] = state.replacements.get(nation, 0) / 10
        for zone in self._zones:
            figures[f"mines {zone}"] = state.mines.get(zone, 0) / 4
        for place, name in self._areas.items():
            owner = state.owner(place)
            figures[f"control {name}"] = 0 if owner is None else 1 if owner == own else -1
            figures[f"storm {name}"] = state.skies.get(place) == "storm"
        return figures | (_advanced_figures(state, own) if state.kit.advanced else {})

    def focus(self, state: State, decision: Decision[Any]) -> Focus:
        units, places = self._about(decision.kind, decision.about)
        return Focus([self.units[unit] for unit in units if unit is not None], places)

    def _about(self, kind: str, about: Any) -> tuple[Iterable[int | None], Collection[Place]]:
        if isinstance(about, Mishap):
            about = about.voyage
        if isinstance(about, Lift | Voyage):
            return about.units, [about.goal]
        if isinstance(about, Group):
            return (), [about.subject]
        if isinstance(about, Target):
            return (), [about.place]
        if isinstance(about, combat.Aim):
            return [about.firer], [about.place]
        if isinstance(about, superiority.Pairing):
            return [about.fighter], ()
        if isinstance(about, Errand):
            return [about.team], ()
        if kind in self._about_a_unit:
            return [about], ()
        if kind in ABOUT_A_PLACE:
            return (), [about]
        return (about if kind == "landing" else ()), ()


def _roles(state: State, own: Side) -> Mapping[str, Mapping[int, float] | Iterable[int]]:
    battle, mission = state.battle, state.mission
    roles: dict[str, Mapping[int, float] | Iterable[int]] = {
        "aboard": list(state.aboard),
        "damage": {unit: damage / 3 for unit, damage in state.damage.items()},
        "missions": state.missions,
        "arrives in": {unit: (due.turn - state.turn + 1) / 10 for unit, due in state.due.items()},
        "has spent movement": list(state.left),
        "movement left": {unit: sixths / 60 for unit, sixths in state.left.items()},
        "assaulting": list(state.assaults),
        "attacking": [share.unit for share in battle.tally.attack] if battle else (),
        "defending": [share.unit for share in battle.tally.defence] if battle else (),
    }
    if state.kit.advanced:
        numbered = state.kit.unit_numbers
        roles["own secret sortie"] = state.sorties.get(own, ())
        roles["on the mission"] = (*mission.units, *mission.escorts, *mission.weasels) if mission else ()
        roles["contact"] = {unit: level / 2 for unit, level in state.contacts.items()}
        roles["detected"] = {numbered[key]: (mark + 1) / 3 for key, mark in state.marks.items() if key in numbered}
        for box in get_args(AirBox)[1:]:
            roles[f"air box {box}"] = [unit for unit, held in state.air_boxes.items() if held == box]
    return roles


def _advanced_figures(state: State, own: Side) -> dict[str, float]:
    figures = {
        "AWACS": (state.awacs if own == PRC else -state.awacs) / 4,
        "UN resolution": state.politics.resolution,
        "ceasefire": state.politics.last_turn > 0,
        **{f"intervention {nation}": state.level(nation) / 4 for nation in SIDE_OF},
    }
    for whose, side in (("own", own), ("enemy", ENEMY[own])):
        figures[f"{whose} supply points"] = state.supply_points.get(side, 0) / 50
        figures[f"{whose} missiles"] = state.missiles.get(side, 0) / 50
        for track in TRACKS:
            figures[f"{whose} {track}"] = state.defences.get(side, Defences()).level(track) / 10
    return figures


def _marks(state: State, own: Side) -> dict[str, Collection[Place]]:
    return {
        "combat": (state.battle.tally.place,) if state.battle else (),
        "resolved": state.resolved,
        "PRC control": [place for place, side in state.control.items() if side == PRC],
        "clearing": list(state.clearing),
        "own beachhead": [hex for hex, side in state.beachheads.items() if side == own],
        "enemy beachhead": [hex for hex, side in state.beachheads.items() if side != own],
        "assault": list(state.assaults.values()),
        "damaged site": [int(key[:4]) for key, site in state.sites.items() for _ in range(site.damage)],
        "interdicted": list(state.interdicted),
        "mission": [order.target.place for order in state.orders] + ([state.mission.place] if state.mission else []),
    }
