"""The fixed vocabulary in which answers are spelt.

Each action stands for a piece of an answer's id, and the pieces put together give the id back. So no two answers share
a spelling, and since single characters are among the pieces, every answer has one.
"""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from string import printable

from msgspec import Struct

from wartable.engine.research import Place, point_place
from wartable.errors import IllegalAction

DONE, WRITE = 0, 1
CHARACTERS = sorted(character for character in printable if character.isprintable())
POWERS = 10_000, 1000, 100, 10, 1
MOST_KEPT = 50_000  # spellings

HEX = r"(?<![\w.])(?P<hex>[0-9]{4})(?![\w.])"
POINT = r"(?<![0-9])(?P<point>(?:0|[1-9][0-9]{0,4}),(?:0|[1-9][0-9]{0,4}))(?![0-9])"
FACING = r"@(?P<facing>3[0-5][0-9]|[12][0-9][0-9]|[1-9]?[0-9])(?![0-9])"
ESCAPE = re.compile(r"\\([0-9a-f]{1,6});")


class Spelling(Struct, frozen=True, gc=False):
    answer: str
    actions: tuple[int, ...]  # the last is DONE
    place: Place  # the last hex or point that it names


class Spellings(dict[str, Spelling]):
    """By answer, each made when it is first wanted."""

    def __init__(self, make: Callable[[str], Spelling]) -> None:
        self._make = make

    def __missing__(self, answer: str) -> Spelling:
        if len(self) >= MOST_KEPT:
            self.clear()
        spelling = self[answer] = self._make(answer)
        return spelling


class Actions:
    """`names` has the name of each index. `spell` and `read` convert between answers and actions."""

    def __init__(self, words: Iterable[str], units: Sequence[str], hexes: tuple[int, int], points: bool) -> None:
        """`hexes` is how many values each half of a hex number takes, from 00."""
        self._names: list[str] = []
        self._texts: list[str] = []
        self._add(("(done)", ""), ("(write)", ""))
        self._characters = self._add_texts("character {!r}", CHARACTERS)
        self._words = self._add_texts("{}", sorted({word for word in words if len(word) > 1}.difference(units)))
        self._lines = self._add(*((f"hex {n:02d}..", f"{n:02d}") for n in range(hexes[0])))
        self._steps = self._add(*((f"hex ..{n:02d}", f"{n:02d}") for n in range(hexes[1])))
        digits = [(axis, power, digit) for power in POWERS for axis in "xy" for digit in range(10)] * points
        self._digits = self._add(*((f"{axis} {digit} x {power} m", "") for axis, power, digit in digits))
        self._tens = self._add(*((f"facing {n * 10}", f"@{n or ''}") for n in range(36 * points)))
        self._degrees = self._add(*((f"facing +{n}", str(n)) for n in range(10 * points)))
        self._units = self._add_texts("unit {}", units)
        self.names = tuple(self._names)
        known = "|".join(map(re.escape, sorted([*self._words, *units], key=lambda text: (-len(text), text)))) or "(?!)"
        shapes = [POINT, FACING] * points + [rf"(?<!\w)(?P<known>{known})(?!\w)"] + [HEX] * all(hexes)
        self._pieces = re.compile("|".join([*shapes, "(?P<character>.)"]), re.DOTALL)
        self.spellings = Spellings(self._spelling)

    def _add(self, *pieces: tuple[str, str]) -> range:
        first = len(self._names)
        self._names += [name for name, _ in pieces]
        self._texts += [text for _, text in pieces]
        return range(first, len(self._names))

    def _add_texts(self, name: str, texts: Sequence[str]) -> dict[str, int]:
        return dict(zip(texts, self._add(*((name.format(text), text) for text in texts)), strict=True))

    def __len__(self) -> int:
        return len(self.names)

    def index(self, action: object) -> int:
        """An action as a plain number, or IllegalAction."""
        try:
            index = operator.index(action)  # type: ignore[arg-type]
        except TypeError:
            index = -1
        if not 0 <= index < len(self.names):
            raise IllegalAction(f"An action is a whole number from 0 to {len(self.names) - 1}, not {action!r:.60}")
        return index

    def spell(self, answer: object) -> tuple[int, ...]:
        """Every action of an option or its id, with those that play would take by itself."""
        return self.spellings[str(answer)].actions

    def read(self, actions: Iterable[int]) -> str:
        """The id that some actions spell. The closing `(done)` may be left off."""
        spelt = [self.index(action) for action in actions]
        spelt += [DONE] * (spelt[-1:] != [DONE])
        text, point = self._implied(spelt[0]), [0, 0]
        for action in spelt:
            if action in self._digits:
                place, digit = divmod(action - self._digits[0], 10)
                point[place % 2] += digit * POWERS[place // 2]
                if place == 2 * len(POWERS) - 1:
                    text, point = f"{text}{point[0]},{point[1]}", [0, 0]
            text += self._texts[action]
        answer = ESCAPE.sub(lambda match: chr(min(int(match[1], 16), 0x10FFFF)), text)
        if list(self._spelling(answer).actions) != spelt:
            raise IllegalAction(f"No answer is spelt {', '.join(self.names[action] for action in spelt):.200}")
        return answer

    def _implied(self, first: int) -> str:
        """The commonest answers go without their verb."""
        return "hex:" if first in self._lines else "unit:" if first >= len(self.names) - len(self._units) else ""

    def _spelling(self, answer: str) -> Spelling:
        for verb in "unit:", "hex:":
            if answer.startswith(verb):
                actions, place = self._split(answer[len(verb) :])
                if self._implied(actions[0]) == verb:
                    return Spelling(answer, tuple(actions), place)
        actions, place = self._split(answer)
        if self._implied(actions[0]):  # it begins with a bare unit or hex
            actions = [*self._letters(answer), DONE]
        return Spelling(answer, tuple(actions), place)

    def _split(self, text: str) -> tuple[list[int], Place]:
        actions: list[int] = []
        place = 0
        for match in self._pieces.finditer(text):
            piece = match[shape := match.lastgroup or 0]
            if shape == "known":
                actions.append(self._units.get(piece) or self._words[piece])
            elif shape == "hex" and int(piece[:2]) < len(self._lines) and int(piece[2:]) < len(self._steps):
                place = int(piece)
                actions += self._lines[place // 100], self._steps[place % 100]
            elif shape == "point":  # the kilometres of both before the hundreds of either
                x, y = map(int, piece.split(","))
                place, first = point_place((x, y)), self._digits[0]
                for power in POWERS:
                    actions += first + x // power % 10, first + 10 + y // power % 10
                    first += 20
            elif shape == "facing":
                actions += self._tens[int(piece) // 10], self._degrees[int(piece) % 10]
            elif piece != "\\" and piece in self._characters:
                actions.append(self._characters[piece])
            else:
                actions += self._letters(piece)
        actions.append(DONE)
        return actions, place

    def _letters(self, text: str) -> list[int]:
        plain = (each if each in self._characters and each != "\\" else f"\\{ord(each):x};" for each in text)
        return [self._characters[each] for each in "".join(plain)]
