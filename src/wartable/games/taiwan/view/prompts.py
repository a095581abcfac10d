"""Each kind of question, laid on the board: where its options are and what each would bring."""

from collections.abc import Callable

from wartable.engine.decisions import END
from wartable.engine.layout import each, lay_out
from wartable.engine.views import Prompt
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import chores, fights, moves, sailing
from wartable.games.taiwan.view.laying import Asked, look_at
from wartable.games.taiwan.view.questions import fighters, missions, politics, seas, stores, strikes, support, teams

Layout = Callable[[State, Asked, Prompt], None]

_STANDARD: dict[str, Layout] = {
    "season": chores.season,
    "setup": chores.set_up,
    "place": chores.place,
    "mines": chores.mines,
    "weather": chores.weather,
    "refuge": sailing.refuge,
    "interdict": chores.interdict,
    "move": moves.move,
    "destination": moves.destination,
    "lift": moves.lift,
    "lift_party": moves.lift_party,
    "sail": sailing.sail,
    "convoy": sailing.convoy,
    "load": sailing.load,
    "abort": sailing.abort,
    "damage": sailing.damage,
    "rebase": moves.rebase,
    "flee": chores.somewhere,
    "landing": sailing.landing,
    "landing_party": sailing.landing_party,
    "beachhead": sailing.beachhead,
    "attack": fights.attack,
    "attackers": fights.attackers,
    "defenders": fights.defenders,
    "lead": fights.lead,
    "support": fights.support,
    "loss": fights.loss,
    "stand": fights.stand,
    "retreat": fights.retreat,
    "advance": fights.advance,
    "exploit": fights.exploit,
    "clearing": fights.clearing,
    "convert": chores.convert,
    "division": chores.division,
    "arrival": chores.somewhere,
    "fleet": chores.fleet,
    "replace": chores.replace,
    "rebuild": chores.somewhere,
}
_ADVANCED: dict[str, Layout] = {
    "air_ground": fighters.air_ground,
    "air_rebase": fighters.air_rebase,
    "air_base": fighters.air_base,
    "rebuild_air": fighters.air_base,
    "sorties": fighters.sorties,
    "engage": fighters.engage,
    "opponent": fighters.opponent,
    "gang_up": fighters.gang_up,
    "prey": fighters.prey,
    "air_target": fighters.air_target,
    "air_loss": fighters.air_loss,
    "air_arrival": fighters.air_arrival,
    "f35c": fighters.f35c,
    "japanese_air": fighters.japanese_air,
    "mission": missions.mission,
    "escort": missions.escort,
    "intercept": missions.intercept,
    "missile": strikes.missile,
    "launcher": strikes.launcher,
    "air_strike": strikes.air_strike,
    "track": strikes.track,
    "gun_strike": strikes.gun_strike,
    "gunner": strikes.gunner,
    "salvo": strikes.from_a_ship,
    "bombard": strikes.from_a_ship,
    "choke_point": strikes.choke_point,
    "listen": teams.listen,
    "team": teams.team,
    "team_target": teams.team_target,
    "hq_support": support.hq_support,
    "air_support": support.air_support,
    "buy_supply": stores.buy_supply,
    "raise_msu": stores.raise_msu,
    "resupply": stores.resupply,
    "repair": stores.repair,
    "repair_tracks": stores.repair_tracks,
    "replace_air": stores.replace_air,
    "task_force": stores.task_force,
    "marine_hq": stores.marine_hq,
    "us_msu": stores.us_msu,
    "deny_passage": seas.deny_passage,
    "deny_sea": seas.deny_sea,
    "divert": seas.divert,
    "ride_out": seas.ride_out,
    "early_amph": seas.early_amph,
    "coup": politics.coup,
    "coup_landing": politics.coup_landing,
    "veto": politics.veto,
    "ceasefire": politics.ceasefire,
    "diversion": politics.diversion,
    "theater": politics.theater,
    "korea_result": politics.korea_result,
}
_LAYOUTS = _STANDARD | _ADVANCED
KINDS, ADVANCED_KINDS = tuple(_STANDARD), tuple(_ADVANCED)


def prompt(state: State, decision: Asked) -> Prompt:
    shown = lay_out(decision, state.now.name)
    for value, choice in each(decision, shown):
        if choice.id.startswith("box:"):
            choice.box = state.kit.label(value)
        choice.ends_phase |= choice.id == END.id
    _LAYOUTS[decision.kind](state, decision, shown)
    if state.battle and not (shown.hex or shown.box):
        look_at(state, shown, state.battle.tally.place)
    return shown
