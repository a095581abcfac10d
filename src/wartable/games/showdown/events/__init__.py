"""What happens in a game of Showdown, and how the log words it."""

from wartable.engine.events import Event
from wartable.games.showdown.events import bridges, combat, movement, nuclear, support, turn

EVENTS: tuple[type[Event], ...] = tuple(
    kind
    for module in (turn, movement, support, combat, nuclear, bridges)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
)
