"""What happens in a game of Showdown, and how the log words it."""

from wartable.engine.events import event_types
from wartable.games.showdown.events import bridges, combat, movement, nuclear, support, turn

EVENTS = event_types(turn, movement, support, combat, nuclear, bridges)
