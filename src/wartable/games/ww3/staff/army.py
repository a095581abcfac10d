"""Buying an army: one nation's equipment, in an odd number of groups, since half of them must break."""

from collections import Counter
from collections.abc import Callable
from random import Random

from wartable.engine.armies import ArmyList, GroupList
from wartable.engine.views.tabletop import Muster
from wartable.games.ww3.kit.makes import ATGW, BARRAGES, SAMS, Armoury, Make
from wartable.games.ww3.lists import MOST_GROUPS, check

# Each kind of group, with its stands in the order in which they are bought. The first is the HQ.
PATTERNS = {
    "Armour": "tank tank tank guns tank missiles carrier foot tank flak tank tank",
    "Mechanised": "tank carrier foot tank guns missiles carrier foot tank missiles flak tank",
    "Cavalry": "tank missiles tank guns missiles tank scout carrier foot flak guns gunship",
    "Infantry": "tank foot foot missiles guns foot tank mortars foot missiles tank flak",
    "Support": "guns guns rockets gunship guns cas counter gunship strike rockets fighter ewac",
}
ROLES: dict[str, Callable[[Make], bool]] = {
    "tank": lambda make: make.price_class.startswith("TANK"),
    "scout": lambda make: make.price_class == "LT_TANK",
    "carrier": lambda make: make.kind == "vehicle" and "carries" in make.features and bool(make.weapons),
    "missiles": lambda make: make.kind == "vehicle" and len(make.weapons) == 1 and make.weapons[0] in ATGW[1:],
    "flak": lambda make: make.kind == "vehicle" and make.weapons == ("AAA",),
    "sam": lambda make: any(weapon in SAMS for weapon in make.weapons),
    "foot": lambda make: make.kind == "foot" and not (make.special or make.air_defence or make.price_class == "OBS"),
    "mortars": lambda make: "MORTARS" in make.weapons,
    "guns": lambda make: any(weapon in BARRAGES[1:3] for weapon in make.weapons),
    "rockets": lambda make: "SALVO_RL" in make.weapons,
    "counter": lambda make: "C_BATTERY" in make.weapons,
    "gunship": lambda make: make.price_class == "HEL",
    "cas": lambda make: "CAS" in make.weapons,
    "strike": lambda make: "STRIKE" in make.weapons,
    "fighter": lambda make: "AS" in make.weapons,
    "ewac": lambda make: "EWAC" in make.weapons,
}
GROUP_PRICE = 12, 16  # in tanks of grade C: what a group should cost, at least and at most
SUPPORTED = 7  # groups to each support group
WORKS = 0.08  # of a defender's points
DRAFTS, SPENT = 8, 0.95  # it starts again until a list spends this share
STRETCH = 1.2  # a better grade is worth thinning a group by this much


class Quartermaster:
    def __init__(self, armoury: Armoury, random: Random) -> None:
        self.armoury, self.random = armoury, random
        makes = list(armoury.makes.values())
        self.nation = random.choice(sorted({make.nation for make in makes if ROLES["tank"](make)}) or [""])
        self.stores: dict[str, list[Make]] = {}
        for role, fits in ROLES.items():
            every = [make for make in makes if fits(make)]
            self.stores[role] = [make for make in every if make.nation == self.nation] or every
        on_foot = self.stores["foot"] or [make for make in makes if make.kind in ("foot", "vehicle")]
        self.cheapest = min(on_foot, key=armoury.price)
        self.grades = sorted(armoury.charts.grades, key=lambda grade: -armoury.charts.grades[grade].multiplier)

    def price(self, stands: list[Make], grade: str) -> float:
        return sum(self.armoury.price(make, grade) for make in stands)

    def group(self, name: str, roles: list[str], points: float) -> tuple[str, list[Make]]:
        """The grade and the stands. What cannot be paid for gives way to missiles, and then to riflemen."""
        size = self.armoury.charts.numbers.group_size
        picks = {role: self.random.choice(self.stores[role] or [self.cheapest]) for role in dict.fromkeys(roles)}
        wanted = [picks[roles[n % len(roles)]] for n in range(size)]
        stands = [min(wanted, key=self.armoury.price) if name == "Support" else self.cheapest] * size
        grades = [grade for grade in self.grades if self.price(stands, grade) <= points] or self.grades[-1:]
        usual = "C" if "C" in grades else grades[0]
        grade = next((grade for grade in grades[:-1] if self.price(wanted, grade) <= points * STRETCH), usual)
        spares = [] if name == "Support" else [*self.stores["missiles"][:1], *self._dearest_first("foot")]
        for n, make in enumerate(wanted):
            self._buy(stands, n, [make, *spares], grade, points)
        for n, make in enumerate(stands):
            role = next((role for role in ("tank", "foot") if ROLES[role](make)), None)
            self._buy(stands, n, self._dearest_first(role) if role else [], grade, points)
        return grade, stands

    def _dearest_first(self, role: str) -> list[Make]:
        return sorted(self.stores[role], key=lambda make: -self.armoury.price(make))

    def _buy(self, stands: list[Make], n: int, choices: list[Make], grade: str, points: float) -> None:
        left = points - self.price(stands, grade) + self.armoury.price(stands[n], grade)
        stands[n] = next((make for make in choices if self.armoury.price(make, grade) <= left), stands[n])


def army_for(armoury: Armoury, terms: Muster, seed: int) -> ArmyList:
    """A legal army that spends nearly all of the points. Another seed gives another army."""
    random = Random(f"army/{seed}")
    drafts = []
    for attempt in range(DRAFTS):
        drafts.append(army := _draft(armoury, terms, random, more=2 * (attempt >= DRAFTS // 2)))
        if check(armoury, army, terms).points >= SPENT * terms.points:
            return army
    return max(drafts, key=lambda army: check(armoury, army, terms).points)


def _draft(armoury: Armoury, terms: Muster, random: Random, more: int) -> ArmyList:
    stores, size = Quartermaster(armoury, random), armoury.charts.numbers.group_size
    spare = max(0, terms.points - size * armoury.price(stores.cheapest))
    left = terms.points - min(spare, terms.points * WORKS, MOST_GROUPS * size) * terms.defends
    each = max(1, armoury.points["TANK"] * random.uniform(*GROUP_PRICE))
    count = min(2 * int(left / each / 2.2) + 1 + more * (left > each), MOST_GROUPS - 1)
    supports = count // SUPPORTED
    lines = ["Infantry", "Armour", "Mechanised"] if terms.defends else ["Armour", "Mechanised", "Armour", "Cavalry"]
    first = random.randrange(2)
    names = ["Support"] * supports + [lines[(first + n) % len(lines)] for n in range(count - supports)]
    shares = [3 if name == "Support" else 1 for name in names]
    groups, grounded = [], 0
    for n, name in enumerate(names):
        roles = ["sam" if role == "flak" and n % 4 == 3 else role for role in PATTERNS[name].split()]
        grade, stands = stores.group(name, roles, left * shares[n] / sum(shares[n:]))
        left -= stores.price(stands, grade)
        grounded += sum(make.kind in ("foot", "vehicle") for make in stands)
        traits = ("mobile",) * (terms.traits and name != "Support")
        groups.append(GroupList(name, grade, stands[0].id, tuple(Counter(make.id for make in stands).items()), traits))
    dug_in = obstacles = 0
    if terms.defends:
        left = terms.points - sum(stores.price([armoury.makes[id]] * n, g.grade) for g in groups for id, n in g.stands)
        dug_in = _afforded(left, armoury.points["dug_in"], grounded)
        left -= dug_in * armoury.points["dug_in"]
        obstacles = _afforded(left, armoury.points["obstacle"], min(grounded // 2, 60))
    groups.sort(key=lambda group: group.name == "Support")
    return ArmyList(stores.nation[:40], tuple(groups), dug_in=dug_in, obstacles=obstacles)


def _afforded(points: float, price: float, most: int) -> int:
    return max(0, min(most, int(points // price))) if price else most
