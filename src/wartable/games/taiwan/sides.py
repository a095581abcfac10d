"""1.5: the two sides, and the nations that fight for each."""

from typing import Literal

Side = Literal["PRC", "Allies"]
Nation = Literal["PRC", "ROC", "US", "JPN", "CW", "VN", "PH", "MA"]

PRC: Side = "PRC"
ALLIES: Side = "Allies"
SIDES = (PRC, ALLIES)
ENEMY: dict[Side, Side] = {PRC: ALLIES, ALLIES: PRC}

NAMES: dict[Nation, str] = {
    "PRC": "The PRC",
    "ROC": "The ROC",
    "US": "The US",
    "JPN": "Japan",
    "CW": "The Commonwealth",
    "VN": "Vietnam",
    "PH": "The Philippines",
    "MA": "Malaysia",
}

# 1.5-a. Malaysia has a second set of counters, in case it joins the Allies.
# 1.5-b: a rule that names a nation tests a unit's nation, and not its side.
SIDE_OF: dict[Nation, Side] = {
    "PRC": PRC,
    "ROC": ALLIES,
    "US": ALLIES,
    "JPN": ALLIES,
    "CW": ALLIES,
    "VN": ALLIES,
    "PH": ALLIES,
    "MA": PRC,
}
