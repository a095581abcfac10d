"""What a player is shown, in shapes that suit any game. The client draws these and holds no rule.

Those that only some games use are imported from their own files: `tabletop`, `skies`, `listings` and `tracks`.
"""

from wartable.engine.views.board import Board, Box, Branch, Chart, ChartCell, Lens, SideStyle, TerrainEntry
from wartable.engine.views.log import Frame, Line, LineKind
from wartable.engine.views.moment import Undo, View
from wartable.engine.views.odds import Chance, Column, Odds, Outcome, Risk, Term
from wartable.engine.views.pieces import Counter, Imprint, MapMarker, Supply, Token
from wartable.engine.views.position import Battle, Goal, Objective, Overlay, Panel, Position, Result, Standing, Zone
from wartable.engine.views.question import Choice, Guide, Hint, Look, Pick, Prompt, Shortcut
from wartable.engine.views.reference import Reference, RuleText, Ruling

__all__ = [
    "Battle",
    "Board",
    "Box",
    "Branch",
    "Chance",
    "Chart",
    "ChartCell",
    "Choice",
    "Column",
    "Counter",
    "Frame",
    "Goal",
    "Guide",
    "Hint",
    "Imprint",
    "Lens",
    "Line",
    "LineKind",
    "Look",
    "MapMarker",
    "Objective",
    "Odds",
    "Outcome",
    "Overlay",
    "Panel",
    "Pick",
    "Position",
    "Prompt",
    "Reference",
    "Result",
    "Risk",
    "RuleText",
    "Ruling",
    "Shortcut",
    "SideStyle",
    "Standing",
    "Supply",
    "Term",
    "TerrainEntry",
    "Token",
    "Undo",
    "View",
    "Zone",
]
