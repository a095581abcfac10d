"""Events and words of the advanced game: strikes, detection and special forces."""

NEWS: dict[str, str] = {}
ROLLS: dict[str, tuple[str, dict[str, str]]] = {}
