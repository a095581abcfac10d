"""A game of Next War: Taiwan under its advanced rules."""

from typing import Any

from outcomes.taiwan import Taiwan
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.games.taiwan.events.air import MissionFlown, SortiesRevealed
from wartable.games.taiwan.events.rolls import Rolled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.places import INSHORE, PENGHU
from wartable.games.taiwan.sides import ALLIES, PRC


class TaiwanAdvanced(Taiwan):
    SCENARIOS = ("strategic", "tactical", "extended", "res-nullius")
    GAMES, PAIRS = 20, 5
    NEWS = (
        *(row for row in Taiwan.NEWS if row[0] != "interdicted"),
        ("intercepting", "Air: interceptors"),
        ("air_rebased", "Air: units rebased"),
        ("air_restored", "Supply: air steps bought"),
        ("air_rebuilt", "Supply: air steps bought"),
        ("missile_aimed", "Strikes: cruise missiles"),
        ("missile_launcher", "Strikes: missiles from ships or bombers"),
        ("missile_denial", "Strikes: missiles for A2/AD"),
        ("ship_aimed", "Strikes: ship against ship"),
        ("hq_supports", "HQs in support"),
        ("hq_returns", "Marine HQs brought back"),
        ("task_force", "Marine battalions merged in task forces"),
        ("msu_bought", "Supply: MSUs bought"),
        ("track_repaired", "Supply: air defence tracks repaired"),
        ("site_repairing", "Supply: sites repaired"),
        ("veto", "UN: vetoes"),
        ("refuses", "UN: ceasefires refused"),
        ("complies", "UN: ceasefires accepted"),
        ("seized", "Land areas seized before play"),
    )
    ONCE = (("depot_built", "Supply: depots built"), ("msu_emptied", "Supply: MSUs used up"))
    ROLLS = (
        ("electronic", "Electronic detection attempts"),
        ("recon", "Special forces: reconnaissance"),
        ("targeting", "Special forces: targeting"),
        ("raid", "Special forces: raids"),
        ("raid_track", "Special forces: raids"),
        ("emergency_resupply", "Supply: emergency resupplies"),
    )

    def watch(self, game: Game, answer: Option[Any]) -> None:
        kind, side, kit = game.decision.kind, game.decision.side, game.state.kit
        if kind == "move" and isinstance(answer.value, int):
            piece = kit.units[answer.value]
            if moved := {"hq": "HQ moves", "msu": "Supply: MSU moves", "CVN": "Carrier moves"}.get(piece.type):
                self.uses[moved, side] += 1
        elif kind == "gun_strike" and answer.value:
            self.uses["Strikes: by helicopters and HQs", side] += 1
        elif kind == "bombard" and answer.value:
            self.uses["Strikes: naval bombardments", side] += 1
        elif kind == "diversion" and answer.value:
            self.uses["Groups kept from Korea", side] += 1
        elif kind == "move":
            self._survey(game.state)

    def _survey(self, state: Any) -> None:
        facts = {
            "The PRC has troops on the island": bool(state.held_by(PRC)),
            "The PRC takes Penghu": state.owner(PENGHU) == PRC,
            "The Allies win the inshore box": state.owner(INSHORE) == ALLIES,
        }
        self.facts.update(fact for fact, true in facts.items() if true)

    def close(self, game: Game) -> None:
        super().close(game)
        if game.state.politics.last_turn:
            self.facts = self.facts - {"It ends in an automatic victory"} | {"It ends in a ceasefire"}

    def _count(self, kit: Any, event: Any) -> None:
        super()._count(kit, event)
        if isinstance(event, MissionFlown):
            self._count_mission(kit, event.mission)
        elif isinstance(event, SortiesRevealed):
            self.uses["Air: superiority sorties", event.side] += len(event.units)
        elif (isinstance(event, Rolled) and (system := dict(self.ROLLS).get(event.table))) or (
            isinstance(event, News) and (system := dict(self.ONCE).get(event.what))
        ):
            self.uses[system, event.side] += 1
        elif isinstance(event, News) and event.what == "escorting":
            self.uses["Air: escorts", event.side] += len(event.units)
        elif isinstance(event, News) and event.what == "supports":
            for piece in event.units:
                self.uses[f"Support: {kit.units[piece].kind} units", event.side] += 1

    def _count_mission(self, kit: Any, mission: Any) -> None:
        side, target = mission.side, mission.target
        if mission.kind not in ("strike", "support"):
            return
        weasels = sum("wild_weasel" in kit.units[unit].traits for unit in (*mission.units, *mission.weasels))
        self.uses["Air: escorts", side] += len(mission.escorts)
        self.uses["Air: Wild Weasels", side] += weasels
        self.uses["Strikes: from stand-off", side] += mission.standoff
        if target and kit.units[mission.units[0]].kind == "air":
            ship = target.kind == "unit" and kit.units[target.unit].kind == "ship"
            aims = {
                "unit": "troops",
                "site": "sites",
                "hex": "routes",
                "tracks": "air defences",
                "missiles": "missiles",
            }
            self.uses[f"Strikes: air, on {'ships' if ship else aims[target.kind]}", side] += 1
