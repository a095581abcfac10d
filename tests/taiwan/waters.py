"""Positions at sea and in the air, on the real map and with the real counters.

t = strait("amph inshore, marine amph, marine2 amph reduced, roc 1612", mines={"west_1": 1})

Each piece is "ID PLACE [STATUS...]", and its id is one of MAKES with any digits after it. The beaches 1612 and 1711 lie
between the ports of Kaohsiung (1513) and Tainan (1910), and the assault hex 1611 touches both.
"""

import pytest

import wartable
from tests.taiwan import positions
from wartable.games.taiwan.places import AREA_IDS

MAKES = {
    "amph": "PRC-AMPH-1",
    "sag": "PRC-SAG-1",
    "cv": "PRC-CV-1",
    "zhi": "PRC-Z10-1",
    "marine": "PRC-MAR1-1",  # half a stacking point, and one step
    "regiment": "PRC-1AM-1",  # of an amphibious division: 2 stacking points
    "para": "PRC-43-127",
    "inf": "PRC-BDE34",
    "motor": "PRC-127-1",
    "roc": "ROC-8-A",
    "rocmech": "ROC-8-298",
    "rocsag": "ROC-SAG-1",
    "apache": "ROC-AH64-1",
    "usamph": "USN-AMPH-2",
    "ussag": "USN-SAG-1",
    "cvn": "USN-CVN-1",
    "usmc": "USMC-I-1",
    "cobra": "USMC-AH1Z-2",
    "bct": "USA-82-1",
    "usapache": "USA-82-AH64",
}
SHORT_NAMES = {"inshore": "taiwan-inshore", "strait": "taiwan-strait", "home": "prc-box", "japan": "japan-box"}
FULL_NAMES = {full: short for short, full in SHORT_NAMES.items()}
OPEN_SEAS = {"inshore": "none", "penghu": "Allies"}  # as Red Dragon begins

# A side with nothing to move is not asked, and play runs on. These two, at the island's ends, keep the segment open.
SPARE = {"P0": positions.unit("0920", like="PRC-BDE3"), "R0": positions.unit("5012", like="ROC-6-B")}


def strait(pieces="", step="basic_movement", *, control=(), units=(), **more):
    """The PRC holds the inshore box and Penghu, unless `control` says otherwise. `damage=N` is a status here."""
    entries = {}
    for id, place, *status in map(str.split, filter(str.strip, pieces.split(","))):
        counts = {key: int(value) for key, _, value in (word.partition("=") for word in status) if value}
        flags = [word for word in status if "=" not in word]
        entries[id] = positions.unit(
            SHORT_NAMES.get(place, place), *flags, like=MAKES[id.rstrip("0123456789")], **counts
        )
    owners = {"inshore": "PRC", "penghu": "PRC", **dict(control)}
    owners = {SHORT_NAMES.get(place, place): owner for place, owner in owners.items()}
    return Table(positions.position(entries | SPARE | dict(units), step=step, control=owners, **more).game)


def scenario(name, **options):
    return Table(positions.scenario(name, **options).game)


class Table(positions.StateTable):
    """`do` checks that the board offers each answer. The rest of these skip that, which takes most of a test's time."""

    def answer(self, text):
        """A bare place or piece stands for the answer that names it."""
        kit, full = self.state.kit, SHORT_NAMES.get(text, text)
        if full in AREA_IDS:
            return "box:" + kit.label(AREA_IDS.index(full) + 1).lower().replace(" ", "_")
        if text in kit.unit_numbers:
            return f"unit:{text}"
        return f"hex:{text}" if isinstance(text, str) and text.isdecimal() else text

    def do(self, *answers):
        return super().do(*map(self.answer, answers))

    def play(self, *answers):
        for answer in answers:
            assert isinstance(answer, int) == (self.asks[0] == "chance"), f"{answer} for {self.game.decision}"
            self.game.apply(self.answer(answer))
        return self

    def bar(self, *answers):
        """The rule that refuses the last of the answers, given on a copy."""
        table = self.copy().play(*answers[:-1])
        with pytest.raises(wartable.IllegalAction) as refused:
            table.game.apply(table.answer(answers[-1]))
        assert "is not an answer" not in refused.value.reason
        return refused.value.rule

    def sail(self, ship, goal, *then):
        """With its whole stack."""
        self.play(ship, goal)
        return self.play(*["sail"] * (self.asks[1] == "convoy"), *then)

    def lift(self, unit, mode, goal, *then):
        return self.play(unit, mode, goal, "go", *then)

    def until(self, step, turn=None):
        while self.state.step != step or turn not in (None, self.state.turn):
            self.pass_once()
        return self

    def name(self, place):
        if place <= len(AREA_IDS):
            return FULL_NAMES.get(AREA_IDS[place - 1], AREA_IDS[place - 1]) if place else None
        return "eliminated" if place == 99 else f"{place:04d}"

    def where(self, id):
        """A hex, an area, the ship that it is aboard, "eliminated", or None."""
        state = self.state
        number = state.kit.unit_numbers[id]
        return state.kit.units[state.aboard[number]].id if number in state.aboard else self.name(state.at[number])

    def places(self, *answers):
        """The places that are on offer after some answers, given on a copy."""
        table = self.copy().play(*answers)
        return {self.name(self.state.kit.places[id]) for id in table.options if id in self.state.kit.places}

    def areas(self, *answers):
        return {place for place in self.places(*answers) if not place.isdecimal()}

    def steps(self, id):
        return self.state.steps(self.state.kit.unit_numbers[id])

    def damage(self, id):
        return self.state.damage.get(self.state.kit.unit_numbers[id], 0)

    def owner(self, place):
        return self.state.owner(self.state.kit.places[self.answer(place)])

    def drm(self, rule):
        """The sum of the modifiers that the log lists for the last roll under a rule."""
        return sum(int(term.split()[0]) for term in self.lines(rule)[-1].detail)

    def result(self, rule):
        return [line for line in self.lines(rule) if line.dice][-1].text.rpartition(": ")[2].rstrip(".")

    def results(self, rule, *dice):
        """What each die would give, for the roll that is due."""
        return [self.copy().play(die).result(rule) for die in dice]

    def attack(self, place):
        """With everything, as far as the choice of support."""
        self.play(place)
        return self.play(self.options[0])

    @property
    def support(self):
        """The attacker's and the defender's modifiers, as the combat's die falls due."""
        assert self.asks == ("chance", "S9.7-a")
        terms = dict(self.state.battle.tally.modifiers)
        return terms.get("attacker_support", 0), terms.get("defender_support", 0)
