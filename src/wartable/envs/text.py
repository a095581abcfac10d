"""An episode in words."""

from hashlib import sha256
from math import floor, sqrt

from wartable.board.sheet import Sheet
from wartable.engine import history
from wartable.engine.research import LAST_BOX, Place
from wartable.envs.episode import Episode
from wartable.envs.grids import TABLE_CELLS, counter_place, hex_place

LOG_LINES = 8
ROW = sqrt(3) / 2  # the distance between rows of hexes

Chart = dict[tuple[int, int], str]  # a character, by line and column


def question(episode: Episode, viewer: str | None) -> str:
    """Only the side that decides is told what it is asked, or what it has spelt."""
    if (side := episode.side) is None:
        result = episode.game.result
        return f"{result.winner or 'Nobody'} wins: {result.level}" if result else "Cut short"
    if side != viewer:
        return f"Waiting on {side}"
    names, lines = episode.terms.actions.names, [f"{side}: {episode.game.decision.prompt}"]
    if episode.writing or episode.begun:
        lines.append(f"{'Written' if episode.writing else 'Spelt'}: {', '.join(names[n] for n in episode.spelt)}")
    return "\n".join(lines + ["What was written was refused"] * (episode.written is not None))


def heading(episode: Episode) -> str:
    game = episode.game
    turn, phase = game.rules.progress(game.state)
    scores = ", ".join(f"{side} {score}" for side, score in game.rules.scores(game.state).items())
    return f"{game.title.title}, turn {turn}, {phase}. {scores}"


def observation(episode: Episode, side: str) -> str:
    """The figures, and where each unit is. The digest stands for the rest of the array."""
    research, state = episode.terms.research, episode.game.state
    reading, grid = research.read(state, side), episode.terms.observer.grid(state)
    slots = range(len(research.units)) if reading.slots is None else reading.slots.tolist()
    units = [
        f"{research.units[slot]} {grid.name(place) if place > LAST_BOX else research.boxes.get(place, 'off the map')}"
        for slot, place in zip(slots, reading.places.tolist(), strict=True)
        if slot >= 0 and place
    ]
    figures = [f"{name} {value:.3g}" for name, value in reading.figures.items() if value]
    seen = episode.observe(side)
    lines = heading(episode), question(episode, side), "; ".join(figures), "; ".join(units)
    return "\n".join((f"Seen by {side}", *lines, f"array {sha256(seen.data).hexdigest()[:32]}"))


def picture(episode: Episode) -> str:
    """What a spectator sees: a side's letter for its units, a star for an objective, and the end of the log."""
    game = episode.game
    board, position = game.rules.board_in(game.state), game.rules.position(game.state, None)
    letters = {style.name: style.letter[:1] for style in board.sides}
    marks = {hex_place(each.hex): "*" for goal in position.standing.goals for each in goal.objectives}
    marks |= {counter_place(counter): letters.get(counter.side, "?") for counter in position.counters}
    charts = [_sheet(sheet, marks) for sheet in board.sheets]
    if board.tabletop:
        grid, cells = episode.terms.observer.grid(game.state), range(TABLE_CELLS)
        held = {grid.cell(place): letter for place, letter in marks.items()}
        charts = [{(-y, 2 * x): held.get(x * TABLE_CELLS + y, ".") for x in cells for y in cells}]
    since = max(history.first_line(game.loop.act, None) - LOG_LINES, 0)
    log = [line.text for line in history.lines(game.loop, None, since)[-LOG_LINES:]]
    return "\n".join((heading(episode), *map(_typed, filter(None, charts)), *log, question(episode, None)))


def _sheet(sheet: Sheet, marks: dict[Place, str]) -> Chart:
    chart = {}
    for cell in sheet.cells:
        if cell.in_play:
            pointy = sheet.orientation == "pointy"
            spot = (round(cell.y / ROW), round(2 * cell.x)) if pointy else (floor(cell.y), 2 * round(cell.x / ROW))
            chart[spot] = marks.get(hex_place(cell.hex) or -1, "~" if cell.terrain == "sea" else ".")
    return chart


def _typed(chart: Chart) -> str:
    lines, columns = (range(min(values), max(values) + 1) for values in zip(*chart, strict=True))
    return "".join("".join(chart.get((line, column), " ") for column in columns).rstrip() + "\n" for line in lines)
