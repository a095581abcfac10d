"""The branches that a player may hand to the staff, and the questions that belong wholly to each."""

from typing import Any

from wartable.engine.decisions import Decision
from wartable.engine.views import Branch
from wartable.games.taiwan.state import State

BRANCHES = (
    Branch("air", "Air superiority", "Bases the aircraft, sends up the fighters, and fights every air combat."),
    Branch("strikes", "Strikes", "Listens for HQs, and aims the missiles, aircraft, helicopters and HQs."),
    Branch("support", "Combat support", "Commits aircraft, helicopters, ships and HQs to your ground combats."),
    Branch("special_forces", "Special forces", "Sends the teams on their missions."),
    Branch("naval", "Naval", "Loads, sails and lands from the ships, and fights for the seas."),
    Branch("supply", "Supply", "Buys and moves supply units, resupplies, repairs and replaces."),
)
KINDS = {
    "air": "air_ground air_rebase air_base sorties engage opponent gang_up air_target intercept prey escort air_loss",
    "strikes": "listen missile launcher air_strike mission track gun_strike gunner",
    "support": "air_support hq_support",
    "special_forces": "team team_target",
    "naval": "salvo bombard deny_passage deny_sea divert ride_out refuge convert fleet sail convoy load damage landing "
    "landing_party beachhead marine_hq",
    "supply": "replace rebuild buy_supply raise_msu resupply repair repair_tracks replace_air rebuild_air",
}
_BRANCH_OF = {kind: branch for branch, kinds in KINDS.items() for kind in kinds.split()}


def branch_of(state: State, decision: Decision[Any]) -> str | None:
    if decision.kind == "abort":
        return None if decision.about.voyage.transport else "naval"
    return _BRANCH_OF.get(decision.about[0] if decision.kind == "choke_point" else decision.kind)
