"""Events and words of the advanced game: HQs, supply and repairs."""

NEWS: dict[str, str] = {}
ROLLS: dict[str, tuple[str, dict[str, str]]] = {}
