"""Events and words of the advanced game: the air war."""

NEWS: dict[str, str] = {}
ROLLS: dict[str, tuple[str, dict[str, str]]] = {}
