"""TOML as people type it, fitted to the shape that a reader wants. A fault names its key."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from wartable.errors import BadFile
from wartable.packs.faults import Fault, Faulty
from wartable.packs.nesting import MAX_DEPTH
from wartable.packs.words import NO, YES, decimal_number, keyword, not_one_of

T = TypeVar("T")

MOST_LISTED = 100
# tomllib's memory grows with the square of a dotted key's parts.
KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
DEEP_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]*+(?:{KEY_PART}\.){{{MAX_DEPTH}}}", re.MULTILINE)
SLIPS = re.compile(
    r"""(?:"{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|\#[^\n]*+)  # left as they are
    |[“„](?P<curly>[^“„”"\n]*+)[”“]
    |(?<![\w.:+-])(?:(?P<text>0[0-9]{3}|[0-9]{1,2}:[0-9]{2})|(?P<flag>(?i:true|false)))(?![\w.:-])
    |^[ \t]*+(?P<spaced>\w++(?:[ ]++\w++)++)(?=[ \t]*=)
    |(?<==)[ \t]*+(?P<comma>-?[0-9]++,[0-9]++)(?=[ \t]*(?:\#|$))
    |(?P<space>\N{NO-BREAK SPACE})""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def document(name: str, text: str) -> dict[str, Any]:
    """Curly quotes, a bare 0101 or 10:30, TRUE, a key with spaces and a decimal comma are not TOML, but are plain."""
    if DEEP_KEY.search(text):
        raise BadFile(f"{name} is nested too deeply")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(SLIPS.sub(_mended, text))
    except ValueError as error:
        raise Faulty(Fault(name, None, "", str(error))) from error
    except RecursionError as error:
        raise BadFile(f"{name} is nested too deeply") from error


def _mended(slip: re.Match[str]) -> str:
    kind = slip.lastgroup
    if kind is None:
        return slip[0]
    return {"flag": slip[0].lower(), "comma": slip[0].replace(",", "."), "space": " "}.get(kind, f'"{slip[kind]}"')


def fitted(name: str, given: dict[str, Any], shape: type[T]) -> T:
    tidy = _tidied(given, shape)
    try:
        return msgspec.convert(tidy, shape, strict=False)
    except msgspec.ValidationError as error:
        faults = [Fault(name, None, key, problem) for key, problem in islice(_misfits(tidy, shape, ""), MOST_LISTED)]
        raise Faulty(*faults) from error


@cache
def _kinds(shape: Any) -> tuple[Any, ...]:
    """The members of a union, without their constraints."""
    if get_origin(shape) is Annotated:
        return _kinds(get_args(shape)[0])
    if get_origin(shape) in (Union, UnionType):
        return tuple(kind for member in get_args(shape) for kind in _kinds(member))
    return (shape,)


@cache
def _fields(shape: Any) -> dict[str, Any] | None:
    """The keys and their shapes, if it is a struct."""
    struct = next((kind for kind in _kinds(shape) if hasattr(kind, "__struct_fields__")), None)
    return struct and {field.encode_name: field.type for field in msgspec.structs.fields(struct)}


def _inner(shape: Any, key: str | int) -> Any:
    """The shape of one entry of a table or a list."""
    if isinstance(key, str) and (fields := _fields(shape)):
        return fields.get(key, Any)
    for kind in _kinds(shape):
        origin, parts = get_origin(kind), get_args(kind)
        if isinstance(key, str) and origin is dict:
            return parts[1]
        if isinstance(key, int) and origin in (list, tuple):
            return parts[0] if origin is list or parts[-1] is ... else parts[key] if key < len(parts) else Any
    return Any


def _tidied(value: Any, shape: Any) -> Any:
    """With keys and keywords spelt as the shape has them."""
    if shape is Any:
        return value
    if isinstance(value, dict):
        fields = _fields(shape) or {}
        tidy: dict[str, Any] = {}
        for key, item in value.items():
            word = keyword(key)
            known = word if word in fields and word not in value and word not in tidy else key
            tidy[known] = _tidied(item, _inner(shape, known))
        return tidy
    if isinstance(value, list):
        return [_tidied(item, _inner(shape, n)) for n, item in enumerate(value)]
    kinds = _kinds(shape)
    if not isinstance(value, str):
        return str(value) if type(value) is int and str in kinds and int not in kinds else value
    if bool in kinds and keyword(value) in YES + NO:
        return keyword(value) in YES
    if float in kinds and str not in kinds and (number := decimal_number(value)) is not None:
        return number
    return next((word for word in _words(shape) if keyword(word) == keyword(value)), value)


def _words(shape: Any) -> list[str]:
    return [
        word for kind in _kinds(shape) if get_origin(kind) is Literal for word in get_args(kind) if type(word) is str
    ]


def _misfits(value: Any, shape: Any, where: str) -> Iterator[tuple[str, str]]:
    """The innermost keys that do not fit, each with its problem. Lists count from 1."""
    try:
        msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        problem = str(error).partition(" - at `")[0]
    else:
        return
    fields, found = _fields(shape), False
    entries = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in entries:
        inner = f"{where}.{key + 1 if isinstance(key, int) else key[:60]}".removeprefix(".")
        if fields and isinstance(key, str) and key not in fields and _strict(shape):
            found = True
            twice = keyword(key) in fields
            yield inner, "it is given twice" if twice else _unknown(key[:60], fields)
        for misfit in _misfits(item, _inner(shape, key), inner):
            found = True
            yield misfit
    if not found:
        yield where, not_one_of(value, _words(shape)) if isinstance(value, str) and _words(shape) else problem


def _unknown(key: str, fields: Iterable[str]) -> str:
    words = not_one_of(key, fields).removeprefix(repr(key))
    return f"unknown field `{key}`" + (words.removeprefix(" is not known") if "?" in words else f". It{words}")


def _strict(shape: Any) -> bool:
    return any(
        kind.__struct_config__.forbid_unknown_fields for kind in _kinds(shape) if hasattr(kind, "__struct_config__")
    )
