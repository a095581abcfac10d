"""TOML with each key and each unit on one line, which tomli-w does not offer."""

import re
from typing import Any

import tomli_w


def toml_text(terms: dict[str, Any]) -> str:
    def lines(table: dict[str, Any]) -> str:
        return "".join(f"{_key(key)} = {inline(value)}\n" for key, value in table.items())

    tables = {key: value for key, value in terms.items() if isinstance(value, dict)}
    head = lines({key: value for key, value in terms.items() if key not in tables})
    return head + "".join(f"\n[{key}]\n{lines(table)}" for key, table in tables.items())


def _key(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z0-9_-]+", text) else inline(text)


def inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {inline(each)}" for key, each in value.items() if each is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"x": value}).removeprefix("x = ").removesuffix("\n")
