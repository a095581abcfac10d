"""From a game, a pack and a filled form to the answer that the command prints and the page draws."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.odds.fights import Cast, Fight, Procedure, Said, Spread, Sum
from wartable.engine.odds.forms import Value, checked
from wartable.engine.rules import Title
from wartable.engine.wording import count, listed
from wartable.errors import WartableError
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance
from wartable.packs.words import not_one_of


class Reckoning(Struct, frozen=True):
    combat: str
    headline: str
    sums: list[Sum]
    chances: list[Spread]  # none if the rules forbid the combat, and the headline says why
    notes: list[str]
    house: list[str]  # which of the values used are not the publisher's or the owner's, a sentence for each kind
    dice: list[Cast]  # those that have been rolled, and then the next if there is one
    outcome: list[Said]  # of those that have been rolled


class _Unrolled(Exception):
    pass


@lru_cache(maxsize=16)
def procedures(title: Title, pack: Pack) -> dict[str, Procedure]:
    if title.combats is None:
        raise WartableError(f"{title.title} has no odds calculator")
    return {each.form.id: each for each in title.combats(pack)}


def procedure(title: Title, pack: Pack, combat: str | None) -> Procedure:
    """With none named, the first."""
    known = procedures(title, pack)
    if combat is not None and combat not in known:
        raise WartableError(f"The combat {not_one_of(combat, known)}")
    return known[combat or next(iter(known))]


def reckon(
    procedure: Procedure, values: Mapping[str, Value], faces: Sequence[int] = (), roll: bool = False
) -> Reckoning:
    """`faces` are the dice that the player has rolled, in order. With `roll`, the rest are rolled here."""
    fight = procedure.work_out(checked(procedure.form.inputs, values))
    dice, outcome = _resolved(fight, faces, roll)
    house = [
        f"{words}: {listed(names)}."
        for words, kinds in (("House values are in play", {"house"}), ("Reconstructed values", {"derived", "public"}))
        if (names := _having(fight.sources, kinds))
    ]
    id, notes = procedure.form.id, list(fight.notes)
    return Reckoning(id, fight.headline, list(fight.sums), list(fight.spreads), notes, house, dice, outcome)


def _having(sources: Mapping[str, Iterable[Provenance]], kinds: set[str]) -> list[str]:
    return [name for name, provenances in sources.items() if not kinds.isdisjoint(provenances)]


def _resolved(fight: Fight, faces: Sequence[int], roll: bool) -> tuple[list[Cast], list[Said]]:
    dice: list[Cast] = []
    outcome: list[Said] = []

    def throw(cast: Cast) -> int:
        face = faces[len(dice)] if len(dice) < len(faces) else secrets.choice(cast.faces) if roll else None
        dice.append(replace(cast, face=face))
        if face is None:
            raise _Unrolled
        if face not in cast.faces:
            raise WartableError(f"Die {len(dice)} shows {cast.faces[0]} to {cast.faces[-1]}, not {face} ({cast.label})")
        return face

    try:
        for said in fight.resolve(throw):
            outcome.append(said)
    except _Unrolled:
        pass
    if len(faces) > len(dice) and fight.spreads:
        raise WartableError(f"This combat is over after {count(len(dice), 'die', 'dice')}, and {len(faces)} are given")
    return dice, outcome
