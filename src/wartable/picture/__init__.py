"""Any game's board as one self-contained SVG, drawn from the shapes that the client is sent. It knows no game."""

from wartable.picture.heat import Heat
from wartable.picture.page import draw, draw_board

__all__ = ["Heat", "draw", "draw_board"]
