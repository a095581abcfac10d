"""World War 3 in the editor: an open table, its terrain, and the stands of both armies."""

from typing import Any, cast

from msgspec.structs import replace

from wartable.engine.drafts import Appearance, Draft, Drafter, DraftFault, DraftSheet, DraftTable, Palette
from wartable.games.ww3.drafting import details, reading, sketching, writing
from wartable.games.ww3.ruleset import Ww3Rules
from wartable.games.ww3.state import State


class Ww3Drafter(Drafter):
    @property
    def _rules(self) -> Ww3Rules:
        return cast(Ww3Rules, self.setup.rules)

    def draft(self) -> Draft:
        return reading.of_scenario(self._rules)

    def draft_at(self, state: Any) -> Draft:
        position: State = state
        return reading.of_state(self._rules, position) if position.units else self.draft()

    def starter(self, sheets: list[DraftSheet]) -> Draft:
        """Open ground, and the first two stock groups."""
        draft = reading.of_state(self._rules, sketching.skirmish(self._rules.kit))
        return replace(draft, settings=draft.settings | details.NEW, table=DraftTable(), kept={})

    def palette(self) -> Palette:
        return details.palette(self._rules)

    def appearance(self, draft: Draft) -> Appearance:
        return sketching.appearance(self._rules, sketching.Sketch(self._rules.kit, draft))

    def files(self, draft: Draft, name: str) -> dict[str, str]:
        return {f"scenarios/{name}.toml": writing.text(self._rules, sketching.Sketch(self._rules.kit, draft))}

    def faults(self, draft: Draft) -> list[DraftFault]:
        return sketching.Sketch(self._rules.kit, draft).faults()
