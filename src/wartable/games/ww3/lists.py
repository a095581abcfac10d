"""Checking and pricing an army list."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.armies import ArmyList, Design, GroupList, ListFault
from wartable.engine.views.tabletop import Muster
from wartable.engine.wording import count
from wartable.games.ww3.kit.charts import GRADES, MOBILITIES, ZONES
from wartable.games.ww3.kit.makes import ATGW, FEATURES, TRAITS, Armoury, Make
from wartable.packs.words import keyword, not_one_of

MOST_GROUPS = 30
MOST_OBSTACLES = 200
VEHICLE_MOBILITIES = tuple(name for name in MOBILITIES if name not in ("foot", "helicopter"))
WITHOUT_FIRE_CONTROL = {"M_GUN": "L_GUN", "H_GUN": "M_GUN", "M_BAR": "L_BAR"}  # types-c, types-d, types-g
ALWAYS = {"MICV": ("carries",), "TRANSPORT_HEL": ("carries", "transport")}  # features that come with the class
ON_GROUND = ("foot", "vehicle")

Fault = tuple[str, str]  # in words, and the rule


class Checked(Struct, frozen=True):
    makes: dict[str, Make]  # by keyword: the game's types, and those of the list's designs that are sound
    group_points: list[float]
    points: float
    faults: list[ListFault]


def figure(points: float) -> str:
    return f"{points:,.3f}".rstrip("0").removesuffix(".")


def check(armoury: Armoury, army: ArmyList, terms: Muster) -> Checked:
    """Every fault, and the price of whatever can be priced."""
    makes, faults = dict(armoury.makes), []
    printed = {keyword(make.name) for make in makes.values()} if army.designs else set()
    for n, design in enumerate(army.designs):
        found = list(design_faults(armoury, design))
        if keyword(design.name) in makes or keyword(design.name) in printed:
            found.append((f"there is already a type called {design.name}", "house-e"))
        faults += [ListFault(_sentence(design.name or "A new type", text), rule, design=n) for text, rule in found]
        if not found:
            makes[keyword(design.name)] = designed(armoury, design)
    prices = []
    for n, group in enumerate(army.groups):
        name = group.name or f"Group {n + 1}"
        found = [*_of_types(makes, army, group), *_of_group(armoury, makes, group, terms)]
        faults += [ListFault(_sentence(name, text), rule, n) for text, rule in found]
        prices.append(group_price(armoury, makes, group))
    points = sum(prices) + army.dug_in * armoury.points["dug_in"] + army.obstacles * armoury.points["obstacle"]
    faults += [ListFault(text, rule) for text, rule in _of_army(makes, army, terms, points)]
    return Checked(makes, prices, points, faults)


def _sentence(subject: str, fault: str) -> str:
    return f"{subject}: {fault}{'' if fault.endswith(('?', '.')) else '.'}"


def group_price(armoury: Armoury, makes: dict[str, Make], group: GroupList) -> float:
    grade = group.grade if group.grade in GRADES else "C"
    return sum(armoury.price(makes[keyword(name)], grade) * n for name, n in group.stands if keyword(name) in makes)


def stock_group(armoury: Armoury, id: str, terms: Muster) -> GroupList:
    return armoury.stock[id] if terms.traits else replace(armoury.stock[id], traits=())


def _of_army(makes: dict[str, Make], army: ArmyList, terms: Muster, points: float) -> Iterator[Fault]:
    stands = [(makes[keyword(name)], n) for group in army.groups for name, n in group.stands if keyword(name) in makes]
    on_ground = sum(n for make, n in stands if make.kind in ON_GROUND)
    if not army.groups:
        yield "An army needs a battle group.", "army-a"
    elif len(army.groups) > MOST_GROUPS:
        yield f"An army has at most {MOST_GROUPS} battle groups here.", "army-a"
    elif stands and not on_ground:
        yield "An army needs a group on the ground to pick its targets.", "army-h"
    if points > terms.points:
        yield f"The army costs {figure(points)} points, and its budget is {terms.points:,}.", "types-a"
    if army.zone and army.zone not in ZONES:
        yield f"The home climate {not_one_of(army.zone, ZONES)}", "terrain-b"
    if army.invented and not (army.home.strip() and army.insignia.strip()):
        yield "An invented army needs a home and its own insignia.", "fantasy-a"
    if army.dug_in and not terms.defends:
        yield "Only the defender of an attack and defence battle may dig in.", "engineering-b"
    elif army.dug_in > on_ground:
        yield f"The army has only {count(on_ground, 'stand')} to dig in.", "engineering-b"
    if army.obstacles and not terms.defends:
        yield "Only the defender of an attack and defence battle may have obstacles.", "engineering-d"
    elif army.obstacles > MOST_OBSTACLES:
        yield f"An army has at most {MOST_OBSTACLES} obstacles here.", "engineering-d"


def _of_types(makes: dict[str, Make], army: ArmyList, group: GroupList) -> Iterator[Fault]:
    """Only the first is named, since looking for the likeliest correction is slow."""
    for name in [name for name, _ in group.stands if keyword(name) not in makes][:1]:
        if any(keyword(design.name) == keyword(name) for design in army.designs):
            yield f"the type {name} must be put right first", "house-e"
        else:
            yield f"the type {not_one_of(name, makes)}", "vehicles-a"


def _of_group(armoury: Armoury, makes: dict[str, Make], group: GroupList, terms: Muster) -> Iterator[Fault]:
    """army-f, fantasy-b: any types may be mixed, of any nations. command-b: the group has one grade."""
    size, held = armoury.charts.numbers.group_size, sum(n for _, n in group.stands)
    if held != size:
        yield f"it has {count(held, 'stand')}, and a battle group has {size}", "army-b"
    if group.grade not in GRADES:
        yield f"the grade {not_one_of(group.grade, GRADES)}", "grade-a"
    members = {keyword(name): makes[keyword(name)] for name, n in group.stands if n and keyword(name) in makes}
    hq = members.get(keyword(group.hq))
    if all(keyword(name) != keyword(group.hq) for name, n in group.stands if n):
        yield "one of its own stands must be its HQ", "army-c"
    elif hq and hq.kind not in ON_GROUND and any(make.kind in ON_GROUND for make in members.values()):
        yield "a group that fights on the ground needs its HQ there", "army-c"
    if group.traits and not terms.traits:
        yield "traits were not agreed for this battle", "command-j"
    elif unknown := [trait for trait in group.traits if trait not in TRAITS]:
        yield f"the trait {not_one_of(unknown[0], TRAITS)}", "command-j"
    elif "mobile" in group.traits and "cautious" in group.traits:
        yield "a group cannot be both mobile and cautious", "command-k"


def design_faults(armoury: Armoury, design: Design) -> Iterator[Fault]:
    if not design.name.strip():
        yield "it needs a name", "house-e"
    if design.price_class not in armoury.classes:
        yield f"the class {not_one_of(design.price_class, armoury.classes)}", "points-a"
        return
    like, weapons = armoury.classes[design.price_class], armoury.charts.weapons
    if design.armour and design.armour not in like.armour:
        yield f"the armour of the class {like.name} is {' or '.join(like.armour)}", "house-e"
    if like.kind == "vehicle" and design.mobility not in VEHICLE_MOBILITIES:
        yield f"the speed {not_one_of(design.mobility, VEHICLE_MOBILITIES)}", "move-b"
    for weapon in _weapons(design, like.needs):
        if weapon not in weapons:
            yield f"the weapon {not_one_of(weapon, weapons)}", "house-e"
        elif weapon not in like.weapons:
            rule = {"L_ATGW": "types-e", "AAA": "types-i"}.get(weapon, "types-f" if weapon in ATGW else "house-e")
            yield f"the class {like.name} cannot have this weapon: {weapons[weapon].name}", rule
    if len(_weapons(design, like.needs)) > like.most_weapons:
        yield f"the class {like.name} has at most {count(like.most_weapons, 'weapon')}", "house-e"
    elif like.kind in ("aircraft", "battery") and not _weapons(design, like.needs):
        yield "it needs a weapon", "house-e"
    for feature in design.features:
        if feature not in like.features:
            yield f"the class {like.name} cannot have this feature: {FEATURES.get(feature, feature)}", "house-e"


def _weapons(design: Design, needs: str) -> tuple[str, ...]:
    """As they shoot."""
    old = WITHOUT_FIRE_CONTROL if "old_fire_control" in design.features else {}
    return tuple(dict.fromkeys(old.get(weapon, weapon) for weapon in (needs, *design.weapons) if weapon))


def designed(armoury: Armoury, design: Design) -> Make:
    """A sound design as a type of stand."""
    like = armoury.classes[design.price_class]
    weapons = _weapons(design, like.needs)
    mobility = {"vehicle": design.mobility, "foot": "foot", "helicopter": "helicopter"}.get(like.kind, "")
    implied = ALWAYS.get(design.price_class, ("ew",) * ("EWAC" in weapons))
    features = tuple(feature for feature in FEATURES if feature in (*design.features, *implied))
    name, column = " ".join(design.name.split()), design.armour or like.armour[0]
    return Make(
        keyword(name), name, "own", like.kind, design.price_class, column, like.special, mobility, weapons, features
    )
