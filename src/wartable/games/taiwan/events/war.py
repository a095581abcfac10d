"""Events and words of the advanced game: the nations, their reinforcements and the UN."""

NEWS: dict[str, str] = {}
ROLLS: dict[str, tuple[str, dict[str, str]]] = {}
SCORES: dict[str, str] = {}
