"""A combat's inputs as they are typed: `attacker=6,armor+4 terrain=rough town`."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from wartable.engine.odds.forms import OddsForm, OddsInput, Value
from wartable.engine.wording import faces, listed
from wartable.errors import WartableError
from wartable.packs.words import NO, YES, keyword, not_one_of, plain

SPELLINGS = {"defense": "defence", "armor": "armour", "ised": "ized", "_": ""}


def _key(word: str) -> str:
    """The same however it is hyphenated, and on either side of the Atlantic."""
    key = keyword(word)
    for one, other in SPELLINGS.items():
        key = key.replace(one, other)
    return key


def combat(forms: Sequence[OddsForm], words: Sequence[str]) -> tuple[OddsForm, Sequence[str]]:
    """The one that the first word names, or else the game's first; and the other words."""
    named = next((form for form in forms if words and _key(form.id) == _key(words[0])), None)
    return (named, words[1:]) if named else (forms[0], words)


def values(form: OddsForm, words: Sequence[str], forms: Sequence[OddsForm] = ()) -> dict[str, Value]:
    """`forms` are the game's others, to which a word may belong."""
    for word in words:
        key = _key(word.partition("=")[0])
        if word.startswith("-"):
            sample = form.example.split()[0]
            raise WartableError(f"{word[:60]!r} is not an option. An input has no dashes, as in {sample}")
        if any(_key(other.id) == _key(word) for other in forms):
            raise WartableError(f"{word[:60]!r} is a kind of combat: name the combat first, and only one")
        elsewhere = [other.id for other in forms if any(_key(each.id) == key for each in other.inputs)]
        if elsewhere and form.id not in elsewhere and "=" in word:
            raise WartableError(f"{word[:60]!r} belongs to {listed(elsewhere)}, so name that combat first")
    return _read(form.inputs, words, "=", "", [other.id for other in forms])


def _read(
    inputs: Sequence[OddsInput], words: Sequence[str], sign: str, within: str, also: Sequence[str] = ()
) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for word in words:
        name, signed, text = word.partition(sign)
        input = next((each for each in inputs if _key(each.id) == _key(name)), None)
        if not signed and not (input and input.kind == "flag"):
            input, text = _chosen(inputs, name, within) or input, name
            if input and not any(_key(choice.id) == _key(name) for choice in input.choices):
                raise WartableError(f"{within}{input.id} needs a value, as in {input.id}{sign}{_sample(input)}")
        if input is None:
            alone = [] if signed else [*(choice.id for each in inputs for choice in each.choices), *also]
            raise WartableError(f"{within}{not_one_of(name, [*(each.id for each in inputs), *alone])}")
        if input.kind == "list":
            found.setdefault(input.id, []).extend(_entry(input, entry) for entry in text.lstrip("+").split("+"))
        elif input.id in found:
            raise WartableError(f"{within}{input.id} is given twice")
        else:
            found[input.id] = True if input.kind == "flag" and not signed else _value(input, text)
    return found


def _chosen(inputs: Sequence[OddsInput], word: str, within: str) -> OddsInput | None:
    """A choice may be typed alone, where it is only one input's."""
    having = [each for each in inputs if any(_key(choice.id) == _key(word) for choice in each.choices)]
    if len(having) > 1:
        raise WartableError(f"{within}{word[:60]!r} could be {' or '.join(each.id for each in having)}: say which")
    return having[0] if having else None


def _sample(input: OddsInput) -> Value:
    return (input.parts[0] if input.parts else input).default


def _entry(input: OddsInput, text: str) -> dict[str, Any]:
    first, *details = text.split(",")
    details = [word.replace("=", ":") for word in details]
    return {input.parts[0].id: _value(input.parts[0], first)} | _read(input.parts[1:], details, ":", f"{input.id}: ")


def _value(input: OddsInput, text: str) -> Value:
    """What cannot be read stays text, and the form refuses it."""
    if input.kind == "flag" and keyword(text) in (*YES, "on", *NO, "off"):
        return keyword(text) in (*YES, "on")
    if input.kind == "number" and re.fullmatch(r"[+-]?[0-9]{1,9}", plain(text)):
        return int(plain(text))
    return next((choice.id for choice in input.choices if _key(text) in (_key(choice.id), _key(choice.label))), text)


def runs(rolls: Sequence[int]) -> str:
    """1-3, 5."""
    groups = [[roll for _, roll in run] for _, run in groupby(enumerate(rolls), lambda pair: pair[1] - pair[0])]
    return ", ".join(faces(group[0], group[-1]) for group in groups)
