"""Words of the advanced game: strikes, detection and special forces."""

NEWS = {
    "area_detected": "{units} start{S} the game area detected.",
    "contact_kept": "{units} stay{S} area detected.",
    "missile_aimed": "The {side} aim{s} a cruise missile at {word}.",
    "missile_launcher": "It is launched by {units}.",
    "missile_denial": "The PRC spends a cruise missile point against {word}, and has {number} left.",
    "ship_aimed": "{units} takes aim at {word}.",
    "too_weak": "{units} is now too weak to harm such a target.",
    "team_sent": "{units} is sent {word}.",
    "team_spared": "With surprise on their side, all the teams come back, and may go again.",
    "target_gone": "The attack on {word} finds nothing left to hit.",
    "stopped": "The close-in guns stop the strike on {units}.",
    "marked": "The {side} place{s} a Target -{number} marker on {word}.",
    "track_lowered": "{word} falls to {number}.",
    "stock_lowered": "The PRC is left with {number} cruise missile {point_s}.",
    "hex_interdicted": "{place} is interdicted: it costs {number} more MP to enter.",
    "site_damaged": "{word} now has {number} damage.",
    "site_whole": "{Site} is whole again.",
    "beachhead_destroyed": "The beachhead at {place} is destroyed.",
    "box_destroyed": "In {place}, one {word} is destroyed.",
    "box_cashed": "In {place}, 3 damage is removed, and counts as one {word} destroyed.",
    "box_whole": "The {word} in {place} is whole again.",
    "box_mended": "The {word} in {place} now has {number} damage.",
    "diverted": "{units} is diverted to another port {word}.",
    "put_ashore": "The PRC Box takes back {units}.",
    "transport_cut": "PRC sea transport is 1 lower {word}.",
    "transport_restored": "A diversion of PRC shipping ends.",
    "markers_off": "The Detected and Target markers come off.",
    "interdiction_over": "The interdiction is over.",
}
_DAMAGE = {"-": "no effect", "1": "Strike 1", "2": "Strike 2", "X": "Destroyed (X), which is 3 damage"}
_LOSSES = {
    "air": "an air step of the owner's choice",
    "picked": "an air step of the striker's choice",
    "airmobile": "an airmobile point",
}
_COLLATERAL = ("air", "airmobile", "picked", "air_airmobile", "picked_airmobile", "picked_air_airmobile")
ROLLS = {
    "electronic": ("Electronic detection of {units}", {"D": "detected", "-": "not found"}),
    "naval_detection": (
        "The search for {units} in {place}",
        {"point": "point detected", "area": "area detected", "none": "undetected"},
    ),
    "strike": ("{word}, column {column}", _DAMAGE),
    "raid": ("{units} raids {word}, column {column}", _DAMAGE),
    "raid_track": ("{units} raids {word}", {"-": "no effect", "1": "one level", "2": "two levels"}),
    "recon": ("{units} looks for {word}, column {column}", {"D": "detected", "-": "not found"}),
    "targeting": ("{units} tries to mark {word}", {"T": "marked", "-": "it fails"}),
    "survival": ("The return of {units}", {"survives": "it survives", "eliminated": "it is lost"}),
    "collateral": (
        "Collateral damage to {word}, column {column}",
        {"-": "none", "step": "a step", "elim": "it is destroyed"}
        | {result: ", and ".join(_LOSSES[part] for part in result.split("_")) for result in _COLLATERAL},
    ),
}
