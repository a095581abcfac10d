"""The names that the rules look up in dice.csv and modifiers.csv."""

_AIR_SITUATIONS = (
    "own_supremacy own_superiority own_advantage contested enemy_advantage enemy_superiority enemy_supremacy"
)

# Each die chart's results, and the columns that it must have.
_CHARTS = {
    "weather": ("clear overcast storm", "all"),
    "standard_adf": ("- A1 A2 A2L", _AIR_SITUATIONS),
    "sea_control": ("prc contested allied", "all"),
    "contested_sea_movement": ("- abort_or_1 abort_or_2", "all"),
    "paradrop": ("- disrupted loss", "rough"),
    "mine_clearing": ("- cleared", "all"),
    "naval_return": ("1 2 3 4 5 6 7 8 9", "all"),
    "air_combat": ("X DA A Ad/D -", "plus_4 plus_3 plus_2 plus_1 even minus_1 minus_2 minus_3 minus_4"),
    "detection": ("D - ED", "local 0_to_1 2_to_3 4 5 6 7 8 9 10"),
    "sam": ("X A plus_2 plus_1 -", "local 0_to_1 2 3_to_4 5_to_6 7 8 9 10"),
    "aaa": ("A plus_1 - plus_2 X", "local 0_to_1 2 3"),
    "aborted_recovery": ("ready stays", "all"),
    "collateral": (
        "air airmobile - picked air_airmobile picked_air_airmobile picked_airmobile step elim",
        "airfield_1 airfield_2 airfield_x airbase_1 airbase_2 airbase_x helicopter_1 helicopter_2 helicopter_x",
    ),
    "electronic": ("D -", "allied prc"),
    "naval_detection": ("point area none", "all"),
    "raid": ("1 - 2 X", "1 2 3 4 5 6 7"),
    "recon": ("D -", "1 2 3 4 5 6"),
    "targeting": ("T -", "all"),
    "raid_track": ("2 1 -", "all"),
    "survival": ("survives eliminated", "all"),
    "strike": ("1 - 2 X", "1 2 3 4 5 6 7 8 9"),
    "emergency_resupply": ("supplied -", "unit hq"),
    "un_resolution": ("- passes", "all"),
    "faction": (
        "doves neutral hawks",
        "us_administration us_military us_popular japan_administration japan_military japan_popular",
    ),
    "posture": ("passive moderate aggressive", "all"),
}
DICE = {table: (results.split(), columns.split()) for table, (results, columns) in _CHARTS.items()}
MODIFIERS = {
    "shift": "efficiency surprise city fortification factory amphibious exploitation",
    "combat": "remainder attacker_support defender_support attacker_light defender_light "
    "three_or_four_hexes five_or_six_hexes built_up nationalities formations",
    "clearing": "efficiency short mechanized_infantry combined_arms installation paradrop roc",
    "weather": "summer winter satellites",
    "standard_adf": "low_flying ezoc escort bad_weather",
    "paradrop": "overcast ezoc adf",
    "sea_control": "prc_warship allied_warship allied_cvn submarines allied_superiority allied_supremacy "
    "prc_superiority prc_supremacy allied_land_area prc_land_area denial",
    "contested_sea_movement": "own_warship enemy_warship own_inshore enemy_inshore own_supremacy enemy_supremacy "
    "own_submarines enemy_submarines mines enemy_land_area denial",
    "mine_clearing": "own_inshore storm",
    "naval_detection": "own_ship own_cvn own_control air_level awacs overcast storm",
    "raid": "storm bridge city tunnel naval small_garrison large_garrison",
    "raid_track": "storm sam_or_missiles",
    "survival": "us other_allied surprise raid interdiction",
    "air_combat": "pilot defenceless lesser_missiles laden overcast storm",
    "detection": "near_hq overflight helicopter ezoc awacs transport mountain wild_weasel stealth overcast storm",
    "sam": "near_hq overflight wild_weasel stealth overcast storm",
    "aaa": "helicopter transport ciws us_ciws stealth overcast storm",
    "strike": "target_marker pilot adf overstacked high_mountain tunnel ah1z non_us_cruise reduced_hq "
    "cover bridge_or_beachhead intercepted missile_stock aaa_track standoff_vs_leg overcast "
    "storm point_detection naval_air close_in cruise_at_ship firer_damage",
    "collateral": "hardened",
    "aborted_recovery": "pilot",
    "un_resolution": "posture prc_posture turns_2_3 turns_8_11 turn_12_on",
}
