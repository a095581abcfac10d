"""A guide to the advanced game, and a key to its markers."""

from wartable.engine.layout import cells
from wartable.engine.views import Chart
from wartable.games.taiwan.kit import Kit

# Each part of a turn, what a player does in it, its rule, and whether it needs the hex map.
PRIMER = (
    (
        "Sorties",
        "Send fighters up, in secret. Those that are left decide who has the air, and can then escort and "
        "intercept. The rest stay ready to strike or support.",
        "S22.6.1-c",
        False,
    ),
    (
        "Special forces",
        "Each team can find a target, mark it for strikes, or raid it. It may not come back.",
        "S20.1.2-a",
        False,
    ),
    (
        "Strikes",
        "Fire cruise missiles, and send aircraft, helicopters and ships against bases, ports, air defences and "
        "whatever has been detected.",
        "S16.2-a",
        False,
    ),
    (
        "A mission",
        "The enemy rolls to detect it. Interceptors, SAMs and AAA may then turn it back, or spoil its aim. Strikes"
        " on the air defences make later missions safer.",
        "S23.1-a",
        False,
    ),
    (
        "Supply",
        "Spend points on MSUs and depots. Each unit then needs a line to a source, or to an MSU or its own HQ that"
        " has one.",
        "S19.3-a",
        True,
    ),
    (
        "Combat",
        "An HQ in range adds its support to its own units' strength, and is detected by doing so. Aircraft and "
        "ships change the die.",
        "S18.3-a",
        True,
    ),
    ("Reorganization", "Aircraft become ready, damage wears off, and air defences can be repaired.", "S16.3-a", False),
)
MARKERS = (
    ("Yellow burst", "Damage. On a site: P port, AB airbase, AF airfield, F factory, B beachhead", "S27.0-a"),
    ("Black burst", "The site is destroyed", "S27.3-a"),
    ("Eye", "Detected, until Reorganization", "S21.4-a"),
    ("Cross-hairs", "Target marker, with what it takes from a strike's die", "S21.4-a"),
    ("A or P in a ring", "A ship is area or point detected", "S17.1-a"),
    ("Orange disc", "Interdiction, with what it adds to the cost of the hex", "S23.4.2-a"),
    ("Broken ring", "Isolated", "S19.7-a"),
    ("Missile, ship or SF", "A cruise missile, a salvo or a team has been declared against it", "S16.2-a"),
    ("Aircraft in a disc", "The mission in the air is bound there", "S23.1-a"),
)


def primer(kit: Kit) -> list[Chart]:
    on_land = not kit.terms.air_naval_only
    parts = [cells(part, words, rule) for part, words, rule, mapped in PRIMER if on_land or not mapped]
    return [
        Chart("The advanced game in brief", "S16.0-a", [cells("Part", "What you do", "Rule")], parts, []),
        Chart("Markers", "", [cells("Sign", "Means", "Rule")], [cells(*line) for line in MARKERS], []),
    ]
