"""What happens in a game of Indo-Pakistani Wars, and how the log words it."""

from wartable.engine.events import event_types
from wartable.games.ipw.events import air, combat, logistics, movement, turn

EVENTS = event_types(turn, movement, combat, air, logistics)
