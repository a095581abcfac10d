"""What happens in a game of World War 3, and how the log words it."""

from wartable.engine.events import event_types
from wartable.games.ww3.events import fire, moves, preparation, turn

EVENTS = event_types(preparation, turn, moves, fire)
