"""The branches that a player may hand to the staff, and the questions that belong wholly to each."""

from typing import Any

from wartable.engine.decisions import Decision
from wartable.engine.views import Branch
from wartable.games.taiwan.state import State, Units

BRANCHES = (
    Branch("air", "Air superiority", "Bases the aircraft, sends up the fighters, and fights every air combat."),
    Branch("strikes", "Strikes", "Listens for HQs, and aims the missiles, aircraft, helicopters and HQs."),
    Branch("support", "Combat support", "Commits aircraft, helicopters, ships and HQs to your ground combats."),
    Branch("special_forces", "Special forces", "Sends the teams on their missions."),
    Branch("naval", "Naval", "Loads, sails and lands from the ships, and fights for the seas."),
    Branch("supply", "Supply", "Buys and moves supply units, resupplies, repairs and replaces."),
)
KINDS = {
    "air": "air_ground air_rebase air_base sorties engage opponent gang_up air_target intercept prey escort air_loss "
    "air_arrival f35c japanese_air",
    "strikes": "listen missile launcher air_strike mission track gun_strike gunner",
    "support": "air_support hq_support",
    "special_forces": "team team_target",
    "naval": "salvo bombard deny_passage deny_sea divert ride_out refuge convert fleet sail convoy load damage landing "
    "landing_party beachhead marine_hq early_amph",
    "supply": "replace rebuild buy_supply raise_msu resupply repair repair_tracks replace_air rebuild_air us_msu",
}
_BRANCH_OF = {kind: branch for branch, kinds in KINDS.items() for kind in kinds.split()}


def branch_of(state: State, decision: Decision[Any]) -> str | None:
    if decision.kind == "abort":
        voyage = decision.about.voyage
        return _lifting(state, voyage.units) if voyage.transport else "naval"
    if decision.kind in ("destination", "lift", "lift_party"):
        return _lifting(state, _movers(decision))
    return _BRANCH_OF.get(decision.about[0] if decision.kind == "choke_point" else decision.kind)


def _lifting(state: State, units: Units) -> str | None:
    return "supply" if all(state.kit.units[unit].kind == "supply" for unit in units) else None


def _movers(decision: Decision[Any]) -> Units:
    if decision.kind == "destination":
        return (decision.about,)
    return tuple(decision.about.units if decision.kind == "lift" else decision.about.chosen)
