"""The rows of numbers.csv and victory_points.csv."""

from msgspec import Struct

# A hex holds something, and nothing that is paid for is free.
BOUNDS = dict.fromkeys(
    (
        *("stacking", "stacking_mountain", "stacking_land_area", "replace_step", "replace_special_step"),
        *("rebuild_unit", "msu_cost", "depot_cost", "prc_depot_cost", "resupply_cost", "air_step_cost"),
    ),
    (1, 99),
) | {"overcast_percent": (0, 100)}


class Numbers(Struct, frozen=True):
    stacking: int
    stacking_mountain: int
    stacking_land_area: int
    overstacked_efficiency: int
    zone_points: int
    light_zone_cost: int
    elite_efficiency: int
    safe_urban: int
    safe_city: int
    safe_installation: int
    safe_land_area: int
    airmobile_range: int
    strait_hexes: int
    clear_missions: int
    overcast_missions: int
    attack_helicopters: int
    defence_helicopters: int
    flight_loss: int
    prc_air_transport: int
    allied_air_transport: int
    prc_paradrop: int
    prc_sea_transport: int
    allied_sea_transport: int
    port_unloading: int
    beachhead_unloading: int
    beachheads: int
    assault_points: int
    naval_support_range: int
    sinking_damage: int
    submarine_modifier: int
    support_cap: int
    attack_air_points: int
    defence_air_points: int
    escort_air_points: int
    transport_danger: int
    advantage_lead: int
    superiority_lead: int
    supremacy_lead: int
    overcast_percent: int
    overkill_column: int
    supply_range: int
    replace_step: int
    replace_special_step: int
    rebuild_unit: int
    automatic_victory_die: int
    automatic_victory_step: int
    awacs_most: int
    strikers: int
    escorts: int
    interceptors: int
    attack_aircraft: int
    defence_aircraft: int
    intercepted_support: int
    hq_cover: int
    lift_disruption: int
    carrier_damage: int
    land_launches: int
    teams_per_target: int
    diversion_turns: int
    attack_hqs: int
    defence_hqs: int
    hq_damage: int
    depot_range: int
    msu_range: int
    hq_supply_range: int
    msu_cost: int
    depot_cost: int
    prc_depot_cost: int
    resupply_cost: int
    surrender_margin: int
    installation_repair: int
    minor_repair: int
    track_repair: int
    track_repair_cap: int
    air_step_cost: int
    air_steps: int
    minor_sea_transport: int


class Points(Struct, frozen=True):
    """S12.1-a."""

    capture_town: int
    capture_airfield: int
    capture_installation: int
    capture_city: int
    capture_urban: int
    capture_taipei_urban: int
    capture_land_area: int
    destroy_port: int
    destroy_airbase: int
    destroy_factory: int
    eliminate_brigade_or_regiment: int
    eliminate_battalion: int
    eliminate_division: int
    eliminate_helicopter: int
    destroy_air_point: int
    sink_sag_or_amph: int
    sink_cv: int
    sink_cvn: int
    eliminate_hq: int
    eliminate_supply_depot: int
    eliminate_air_unit: int
