"""What the finished games of a study come to, in counts that do not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from wartable.study.batch import Batch
from wartable.study.course import Turn
from wartable.study.playing import Played
from wartable.study.report import is_base, margin_of


@dataclass
class Moment:
    """The end of one turn, over many games."""

    margins: Counter[int] = field(default_factory=Counter)
    losses: tuple[Counter[int], Counter[int]] = field(default_factory=lambda: (Counter(), Counter()))
    combats: int = 0

    def add(self, turn: Turn) -> None:
        self.margins[turn.scores[0] - turn.scores[1]] += 1
        for counts, lost in zip(self.losses, turn.losses, strict=True):
            counts[lost] += 1

    def __add__(self, other: "Moment") -> "Moment":
        losses = self.losses[0] + other.losses[0], self.losses[1] + other.losses[1]
        return Moment(self.margins + other.margins, losses, self.combats + other.combats)


class Summary:
    def __init__(self, batch: Batch, played: Iterable[Played]) -> None:
        """The games come in the order of their rows."""
        self.games = 0
        self.levels = Counter[tuple[str | None, str]]()  # by winner, as are the next three
        self.margins = Counter[tuple[str | None, int]]()
        self.lengths = Counter[tuple[str | None, int]]()
        self.causes = Counter[tuple[str | None, str]]()
        self.fought = Counter[str]()
        self.held = Counter[str]()  # games for the first side, less those for the second
        self.table: tuple[int, int] | None = None  # the largest that was made in play
        self.rows_by_margin: dict[int, int] = {}  # the first of each
        self.rows_by_length: dict[int, int] = {}
        self._playing: dict[int, Moment] = defaultdict(Moment)  # by turn, as is the next
        self._ended: dict[int, Moment] = defaultdict(Moment)
        for game in played:
            if is_base(batch, game.row):
                self._add(batch, game)

    def _add(self, batch: Batch, game: Played) -> None:
        result, course = game.result, game.course
        if not result or not course:
            return
        margin, last = margin_of(batch, result), course.turns[-1]
        self.games += 1
        self.levels[result.winner, result.level] += 1
        self.margins[result.winner, margin] += 1
        self.lengths[result.winner, last.number] += 1
        self.causes[result.winner, course.cause] += 1
        self.fought.update(course.fought)
        self.held.update(course.held[0])
        self.held.subtract(course.held[1])
        if course.table:
            width, depth = self.table or (0, 0)
            self.table = max(width, course.table[0]), max(depth, course.table[1])
        self.rows_by_margin.setdefault(margin, game.row)
        self.rows_by_length.setdefault(last.number, game.row)
        for turn in course.turns:
            self._playing[turn.number].add(turn)
            self._playing[turn.number].combats += turn.combats
        self._ended[last.number].add(last)

    def by_turn(self) -> dict[int, Moment]:
        """A game that is over stays in the later turns as it ended, so that those are not of the long games alone."""
        moments, over = {}, Moment()
        for turn in sorted(self._playing):
            moments[turn] = self._playing[turn] + over
            over += self._ended.get(turn, Moment())
        return moments

    def at_the_end(self) -> Moment:
        return sum(self._ended.values(), Moment())
