"""A scenario as a PDF to print and play: the map, the counter sheet, the set-up, the tracks and the charts."""

from wartable.picture.printing.booklet import booklet
from wartable.picture.printing.paper import Paper

__all__ = ["Paper", "booklet"]
