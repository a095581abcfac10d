"""Events and words of the advanced game: HQs, supply and repairs."""

NEWS: dict[str, str] = {
    "hq_supports": "{units} adds {number} to its side's strength, and is detected.",
    "stood_down": "{units} is within reach of {word}, and leaves the map.",
    "hq_returns": "{units} comes ashore with the Marines {at}.",
    "task_force": "{units} become {word} for good {at}.",
    "supply_spent": "The {side} spend{s} {number} supply {point_s} on {word}.",
    "msu_bought": "{units} is raised {at} for {number} supply {point_s}.",
    "depot_built": "{units} become{S} {word} {at} for {number} supply {point_s}.",
    "msu_emptied": "{word} gives all that it carries to {units}, and is removed.",
    "isolated": "{units} {is_} isolated.",
    "blockaded": "The Allies control the Strait's inshore box, so {units} {is_} isolated.",
    "relieved": "{units} {is_} no longer isolated.",
    "track_repaired": "The {side} restore{s} the {word} track to {number}.",
    "air_restored": "{units} regains a step for {number} supply {point_s}.",
    "air_rebuilt": "{units} returns to service {word} for {number} supply {point_s}.",
}
ROLLS: dict[str, tuple[str, dict[str, str]]] = {
    "emergency_resupply": (
        "Emergency resupply of {units}, for {word}",
        {"supplied": "in supply until the next Supply Phase", "-": "it fails"},
    ),
    "surrender": (
        "{units} is isolated beside the enemy, and holds out on {need} or less",
        {"holds": "it holds out", "step": "a step is lost", "surrenders": "it surrenders"},
    ),
}
