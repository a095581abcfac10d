"""The names that a pack's files may have, and which of them a user's file or sheet stands for."""

import difflib
import re
from collections.abc import Iterable

from wartable.packs.pack import MANIFEST
from wartable.packs.pictures import RELIEFS
from wartable.packs.words import keyword

SCENARIO = re.compile(r"scenarios/([a-z0-9][a-z0-9_-]{0,39})\.toml")
SCENARIO_NAMES = "A scenario's name is up to 40 letters from a to z, digits, - and _"
LONGEST_TAB = 31  # of a sheet
MAP_SETTINGS, COAST = "map.toml", "coast.json"
SAVED_AS = re.compile(r"(?:\.csv)?\.(?:csv|tsv|tab|txt)$")  # what a spreadsheet may call a table


def scenario_file(name: str) -> str:
    return f"scenarios/{name}.toml"


def sheet_name(file: str) -> str:
    """What a workbook calls a file. A sheet's name has no slash."""
    stem = file.rpartition(".")[0]
    if file == MANIFEST or file.endswith(MAP_SETTINGS):
        return f"{stem.rpartition('/')[0] or stem} settings".replace("/", " ")
    return stem.replace("scenarios/", "scenario ").replace("/", " ")


class Names:
    def __init__(self, components: Iterable[str]) -> None:
        own = [MANIFEST, *components]
        self.maps = [name.rpartition("/")[0] for name in own if name.endswith(f"/{MAP_SETTINGS}")]
        beside = [f"{map}/{name}" for map in self.maps for name in (COAST, *RELIEFS)]
        self.files = list(dict.fromkeys([*own, *beside]))
        self._flat = {_flat(name): name for name in self.files}
        self._endings: dict[str, list[str]] = {}
        for name in self.files:
            self._endings.setdefault(_flat(name.rpartition("/")[2]), []).append(name)

    def __contains__(self, name: str) -> bool:
        return name in self.files or bool(SCENARIO.fullmatch(name))

    def of_file(self, path: str) -> str | None:
        """In any letter case and spacing. A map's file may be loose, as `west hexes.csv`, or `hexes.csv` for map/."""
        if path in self:
            return path
        path = re.sub(r"\.jpeg$", ".jpg", SAVED_AS.sub(".csv", path.strip().lower().replace(".toml.txt", ".toml")))
        if found := re.fullmatch(r"scenarios?/([^/]+)\.toml", path):
            return _scenario(found[1])
        alike = self._ending(path)
        named = self._flat.get(_flat(path)) or self._flat.get(_flat(f"map/{path}"))
        return named or (alike[0] if len(alike) == 1 else None)

    def of_sheet(self, title: str) -> str | None:
        if found := re.fullmatch(r"scenarios?[ _-]+(.+)", title.strip().lower()):
            return _scenario(found[1])
        named = (name for name in self.files if _flat(sheet_name(name)) == _flat(title))
        return next(named, None) or self.of_file(f"{title.lower().removesuffix('.csv')}.csv")

    def of_loose_scenario(self, path: str) -> str | None:
        loose = "/" not in path and path.lower().endswith(".toml") and not self._ending(path.lower())
        return _scenario(path.lower().removesuffix(".toml")) if loose else None

    def hint(self, name: str, sheet: bool = False) -> str:
        """What may have been meant by a name that is none of these."""
        name = name[-100:].lower()
        if name.startswith("scenario"):
            return f" {SCENARIO_NAMES}{'' if sheet else ', and its file is scenarios/NAME.toml'}."
        if len(alike := self._ending(f"{name}.csv" if sheet else name)) > 1:
            flat = (repr(sheet_name(each) if sheet else each.replace("/", " ")) for each in alike)
            return f" Say which map it is for: call it {' or '.join(flat)}."
        stems = {_flat(each.rpartition(".")[0]): sheet_name(each) if sheet else each for each in self.files[::-1]}
        stem = _flat(name if sheet else name.rpartition(".")[0] or name)
        within = sorted((each for each in stems if each != "pack" and f"_{each}_" in f"_{stem}_"), key=len)
        close = within[::-1] or difflib.get_close_matches(stem, stems, n=1, cutoff=0.7)
        return f" Did you mean {stems[close[0]]!r}?" if close else ""

    def _ending(self, path: str) -> list[str]:
        return self._endings.get(_flat(path), [])


def _scenario(name: str) -> str | None:
    file = scenario_file("-".join(name.split()))
    return file if SCENARIO.fullmatch(file) else None


def _flat(name: str) -> str:
    return keyword(name.replace("/", " "))
