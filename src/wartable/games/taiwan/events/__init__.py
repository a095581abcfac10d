"""What happens in a game of Next War: Taiwan, and how the log words it."""

from wartable.engine.events import event_types
from wartable.games.taiwan.events import combat, movement, rolls, turn

EVENTS = event_types(turn, rolls, movement, combat)
