"""How deep JSON is, found without building it."""

import re
from itertools import accumulate

MAX_DEPTH = 32

_OTHER_BYTES = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_STRING = re.compile(b'"[^"]*"?')


def too_deep(text: bytes) -> bool:
    """Whether arrays and objects lie more than MAX_DEPTH within each other."""
    marks = text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_STEPS, _OTHER_BYTES)
    steps = _STRING.sub(b"", marks.replace(b'""', b""))
    return MAX_DEPTH + 1 in accumulate(memoryview(steps).cast("b"))
