"""A game as a notebook displays it: the board, and beside it how things stand."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from wartable.engine.decisions import CHANCE
from wartable.engine.game import Game
from wartable.picture.margin import moment
from wartable.picture.page import draw, natural_width
from wartable.picture.svg import INK, PAPER, plain

OPTIONS, LINES = 8, 6  # that are listed
ZOOM = 1.6


def _note(words: str, style: str = "margin:2px 0") -> str:
    return f'<div style="{style}">{plain(words)}</div>'


def _heading(words: str) -> str:
    return _note(words, "margin:12px 0 2px;font-weight:700;color:#7d2c24")


class Display:
    """What one side, or a spectator, saw of a game when this was made."""

    def __init__(self, game: Game, side: str | None) -> None:
        game.check_side(side, spectator=True)
        self._game, self._side = game.clone(), side
        self._width = natural_width(game.rules.board_in(game.state))

    def __repr__(self) -> str:
        return f"<{self._game.title.title}, as seen by {self._side or 'a spectator'}>"

    @cached_property
    def svg(self) -> str:
        return draw(self._game, self._side, self._width, numbered=True)

    def _repr_html_(self) -> str:
        """The picture is an image, and all but its zoom is styled in place, since a viewer may strip anything else."""
        source, name = b64encode(self.svg.encode()).decode(), f"wartable-{self._width}"
        zoomed = f"width:{round(self._width * ZOOM)}px!important;max-width:none!important;cursor:zoom-out!important"
        return (
            f"<style>.{name} input:checked+img{{{zoomed}}}.{name}:has(input:checked){{max-height:760px}}</style>"
            f'<div style="display:flex;flex-wrap:wrap;align-items:flex-start;max-width:1300px;background:{PAPER};'
            f'color:{INK};font:13px/1.35 system-ui,sans-serif;text-align:left">'
            f'<label class="{name}" title="Click to zoom" style="flex:4 1 520px;min-width:0;overflow:auto;margin:0">'
            '<input type="checkbox" aria-label="Zoom" style="position:absolute;opacity:0">'
            f'<img alt="{plain(repr(self)[1:-1])}" style="display:block;width:100%;cursor:zoom-in" '
            f'src="data:image/svg+xml;base64,{source}"></label>'
            f'<div style="flex:1 1 200px;padding:12px;overflow-wrap:anywhere">{"".join(self._notes())}</div></div>'
        )

    def _notes(self) -> Iterator[str]:
        game, side = self._game, self._side
        position = game.rules.position(game.state, side)
        turn, phase = moment(position)
        yield _note(turn, "font-size:16px;font-weight:700") + _note(phase)
        yield _note(f"As seen by {side or 'a spectator'}", "font-style:italic")
        if result := game.result:
            yield _heading(f"Winner: {result.winner}" if result.winner else "No winner")
            yield _note(f"{result.level.capitalize()}. {result.reason}")
            yield _note(", ".join(f"{name} {score}" for name, score in result.scores.items()))
        else:
            yield from self._question()
            yield _heading("Standing") + _note(position.standing.verdict)
        for panel in position.panels:
            if side == panel.side and (panel.lines or panel.tokens):
                yield _heading(panel.title) + "".join(map(_note, panel.lines))
                held = Counter(token.label for token in panel.tokens)
                yield _note(", ".join(f"{label} ({count})" if count > 1 else label for label, count in held.items()))
        if not game.fair and (lines := game.log(side)[-LINES:]):
            yield _heading("Latest") + "".join(_note(line.text) for line in lines)

    def _question(self) -> Iterator[str]:
        """Another's question is worded only if a shared screen would show it, and its options are never listed."""
        game = self._game
        decision = game.decision
        own, rolling = decision.side == self._side, decision.side == CHANCE
        yield _heading("A roll is due" if rolling else f"{decision.side} to decide")
        if own or not (decision.private or (not rolling and game.rules.prompt(game.state, decision).secret)):
            yield _note(f"{decision.prompt} (rule {decision.rule})")
        if own:
            for option in decision.options[:OPTIONS]:
                code = f'<code style="background:#fffaf0;color:{INK};font-size:12px">{plain(option.id)}</code>'
                yield f'<div style="margin:2px 0">{code} {plain(option.label)}</div>'
            if len(decision.options) > OPTIONS:
                yield _note(f"and {len(decision.options) - OPTIONS:,} more")
