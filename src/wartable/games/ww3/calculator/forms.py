"""What a shot and an exchange of fire ask for."""

from msgspec.structs import replace

from wartable.engine.odds.forms import OddsForm, OddsInput, choice, entries, flag, grouped, needed, number, seldom
from wartable.games.ww3.events.wording import COLUMNS
from wartable.games.ww3.kit.charts import GRADES
from wartable.games.ww3.kit.makes import FEATURES, Armoury, Make

FARTHEST = 20_000  # metres
OWN = "own"
VEHICLE = Make("vehicle", "Vehicle", "", "vehicle", "TANK", "MA", "", "fast", ("M_GUN",), ())
FITTINGS = {  # the features that fire reads
    "skirts": "effect-l",
    "armoured": "results-e",
    "ew": "results-f",
    "transport": "results-i",
    "light_mortars": "results-g",
    "radar": "results-j",
    "fixed_gun": "arcs-d",
    "remote_launcher": "vehicles-c",
}
LIGHT = choice("light", "Light", "night-d", {"day": "Day", "twilight": "Dawn or dusk", "night": "Night"})


def makes(armoury: Armoury) -> dict[str, Make]:
    return {VEHICLE.id: VEHICLE} | armoury.makes


def _parts(armoury: Armoury, usual: str) -> dict[str, OddsInput]:
    """All that can be said of a stand."""
    types = {id: make.name for id, make in sorted(armoury.makes.items(), key=lambda item: item[1].name.lower())}
    weapons = {id.lower(): weapon.name for id, weapon in armoury.charts.weapons.items()}
    armours = {id.lower(): words.capitalize() for id, (words, _) in COLUMNS.items() if id not in ("ART", "SAM", "ACH")}
    fittings = [flag(id, FEATURES[id], rule, "Beside what its type has.") for id, rule in FITTINGS.items()]
    parts = [
        choice("type", "Type", "effect-a", {VEHICLE.id: "Any other vehicle"} | types, usual),
        choice("weapon", "Weapon", "effect-a", {OWN: "The best of its own"} | weapons),
        choice("armour", "Armour", "types-m", {OWN: "Its own"} | armours),
        choice("grade", "Grade", "results-b", {grade.lower(): grade for grade in GRADES}, "c"),
        choice("cover", "Cover", "effect-e", {"open": "Open", "cover": "Cover", "hard": "Hard"}),
        choice("arc", "It shows its", "arcs-a", {"front": "Front", "flank": "Flank", "rear": "Rear"}),
        number("markers", "Suppression markers", "results-h", 0, 0, 20),
        flag("moving", "Fires on the move", "effect-d", "Options C to F."),
        flag("moved", "Has moved", "detection-b"),
        flag("fire", "Shows FIRE", "detection-g"),
        flag("pinned", "Pinned", "effect-f"),
        flag("repulsed", "Repulsed", "effect-i"),
        flag("lit", "In a lit zone", "illumination-d"),
        flag("support", "Of a support group", "army-i"),
        flag("spotted", "Mortars firing through a spotter", "detection-i"),
        *fittings,
    ]
    return {part.id: replace(part, label=part.label + ", or an EWAC escort" * (part.id == "ew")) for part in parts}


def _stand(armoury: Armoury, role: str, usual: str, often: str, rarely: str) -> list[OddsInput]:
    parts = _parts(armoury, usual)
    chosen = [*(parts[id] for id in often.split()), *seldom(*(parts[id] for id in rarely.split()))]
    return grouped(role.capitalize(), entries(role, role.capitalize(), "initiative-a", 1, 1, *chosen))


def _range(armoury: Armoury, help: str) -> OddsInput:
    charts = armoury.charts
    stops = {0, *(metres for bands in charts.detection.values() for metres in bands)}
    stops |= {weapon.range or 0 for weapon in charts.weapons.values()}
    input = number("range", "Range in metres", "effect-b", 500, 0, FARTHEST, help)
    return replace(input, stops=sorted(stop for stop in stops if stop <= FARTHEST))


def shot(armoury: Armoury) -> OddsForm:
    inputs = [
        *_stand(armoury, "shooter", "m60", "type weapon moving pinned repulsed", "light_mortars radar"),
        *_stand(armoury, "target", "t72", "type grade cover arc markers", "armour pinned skirts armoured ew transport"),
        *grouped("Between them", _range(armoury, "It decides only which weapons reach."), *seldom(LIGHT)),
    ]
    help = "One stand's dice for effect, once detection and initiative are behind it."
    return OddsForm("shot", "Shot", help, "effect-a", inputs, "shooter=m60 target=t72,grade:b,flank,cover range=1000")


def exchange(armoury: Armoury) -> OddsForm:
    rarely = f"pinned repulsed weapon armour lit {' '.join(FITTINGS)}"
    metres = needed(_range(armoury, "An assault is an exchange at 0. For a battery, from its spotter."))
    inputs = [
        *_stand(
            armoury, "shooter", "m60", "type grade cover moving moved fire markers", f"arc {rarely} support spotted"
        ),
        *_stand(armoury, "target", "t72", "type grade cover arc moved fire markers", rarely),
        *grouped("Between them", metres, *seldom(LIGHT, flag("adverse", "Adverse weather", "weather-b"))),
    ]
    help = "Detection, initiative and both stands' shots. A barrage, a raid and a shot at a raid have no reply."
    example = "shooter=ig,grade:b,moving target=rg,hard range=0"
    return OddsForm("exchange", "Exchange", help, "initiative-a", inputs, example)
