"""What happens in a game of Next War: Taiwan, and how the log words it."""

from wartable.engine.events import event_types
from wartable.games.taiwan.events import air, combat, ground, movement, rolls, strikes, turn, war

EVENTS = event_types(turn, rolls, movement, combat, air, strikes, ground, war)
