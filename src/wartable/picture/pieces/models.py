"""The miniatures of an open table, from above. Each faces up and fits a square from -36 to 36."""

from typing import NamedTuple

from wartable.picture.shapes import disc, polygon
from wartable.picture.svg import group, mix, path


class Model(NamedTuple):
    """Path data, from the ground up."""

    gear: str = ""  # tracks, wheels and mounts
    hull: str = ""
    top: str = ""  # a turret, a cab or helmets
    barrels: str = ""  # as lines
    missiles: str = ""  # as lines


def _plan(*half: float) -> str:
    """An outline from its right half, given as x, y, x, y from front to back."""
    points = [complex(x, y) for x, y in zip(half[::2], half[1::2], strict=True)]
    return polygon([*points, *(-point.conjugate() for point in reversed(points))])


def _tracks(x: float, top: float, bottom: float) -> str:
    return _plan(x + 4.5, top, x + 4.5, bottom)


def _wheels(*axles: float) -> str:
    return "".join(_plan(19, y - 5.5, 19, y + 5.5) for y in axles)


def _men(*places: complex, gear: str = "", barrels: str = "", missiles: str = "") -> Model:
    bodies = "".join(
        f"M{at.real - 11:g} {at.imag + 2:g}q0-5 4-8l9-7l4 2l1 6q4 2 4 7q0 10-11 10t-11-10Z" for at in places
    )
    rifles = "" if barrels or missiles else "".join(f"M{at.real + 6:g} {at.imag - 3:g}l-3-18" for at in places)
    return Model(gear, bodies, "".join(disc(at, 6) for at in places), barrels + rifles, missiles)


CHASSIS = _tracks(16, -24, 32), _plan(13, -27, 17, -22, 17, 32)
LORRY = _wheels(-23, 11, 24), _plan(9, -35, 14, -28, 14, 33)
MODELS = {
    "tank": Model(
        _tracks(18, -15, 35), _plan(12, -16, 17, -11, 17, 35), _plan(5, -7, 13, -1, 14, 13, 11, 22), "M0-35V-5"
    ),
    "light-tank": Model(_tracks(13.5, -19, 28), _plan(8, -23, 14, -16, 14, 28), disc(2j, 11), "M0-32V-7"),
    "micv": Model(_tracks(15, -21, 32), _plan(5, -33, 16, -21, 16, 33), disc(-3j, 10.5), "M0-29V-11", "M8-16V0"),
    "apc": Model(_tracks(16, -27, 29), _plan(15, -28, 17, -25, 17, 29), disc(2 - 4j, 6.5), "M2-19V-8"),
    "wheeled-apc": Model(_wheels(-20, -7, 12, 25), _plan(4, -35, 14, -26, 14, 34), disc(-8j, 7), "M0-26V-12"),
    "armoured-car": Model(_wheels(-14, 16), _plan(7, -27, 14, -19, 14, 21, 9, 27), disc(1j, 10), "M0-32V-8"),
    "missile-vehicle": Model(*CHASSIS, _plan(20, -3, 20, 10), "", "M-16-17V10M-9-17V10M9-17V10M16-17V10"),
    "aa-vehicle": Model(*CHASSIS, _plan(10, -10, 15, -5, 15, 19), "M-9-35V-8M-3-35V-8M3-35V-8M9-35V-8", "M-7 20H7"),
    "sam": Model(*CHASSIS, disc(10j, 14), "", "M-12-28V25M0-35V22M12-28V25"),
    "truck": Model(*LORRY, _plan(15.5, -5, 15.5, 34)),
    "rockets": Model(*LORRY, _plan(13.5, -9, 13.5, 31), "", "M-9-13V26M-3-13V26M3-13V26M9-13V26"),
    "gun": Model(_wheels(3), _plan(15, -1, 15, 7, 8, 7, 23, 33, 18, 35, 1, 8), _plan(5, -14, 5, 14), "M0-36V8"),
    "infantry": _men(-25 - 2j, -13j, 25 - 2j, -13 + 24j, 14 + 24j),
    "infantry-atgw": _men(-21 + 17j, 21 + 17j, missiles="M-18-32V0M18-32V0"),
    "mortars": _men(
        -16 + 24j, 16 + 24j, gear=disc(-19, 10) + disc(19, 10), barrels="M-19-27V0M19-27V0M-29-17h20M9-17h20"
    ),
    "aa-foot": _men(-21 + 5j, 12 + 16j, missiles="M-17 22L-3-30M16 33L30-19"),
    "helicopter": Model(
        hull=_plan(2, -33, 6, -26, 7, -9, 20, -7, 20, -2, 7, -1, 3, 10, 2, 28, 9, 29, 9, 33, 1, 35),
        barrels="M-22-28L22 16M22-28L-22 16",
    ),
    "transport-helicopter": Model(
        hull=_plan(4, -31, 10, -25, 11, -12, 15, -10, 15, 3, 10, 6, 4, 14, 2, 29, 10, 30, 10, 34, 1, 36),
        barrels="M0-6l18-26M0-6l30 9M0-6l1 31M0-6l-29 10M0-6l-19-25",
    ),
    "strike": Model(hull=_plan(0, -38, 4, -26, 5, -14, 10, -4, 31, 13, 31, 18, 8, 12, 7, 21, 18, 31, 18, 35, 4, 32)),
    "cas": Model(hull=_plan(2, -34, 5, -26, 5, -8, 35, -5, 35, 3, 12, 6, 12, 20, 3, 20, 3, 25, 17, 25, 17, 34, 1, 33)),
    "fighter": Model(hull=_plan(0, -39, 4, -26, 5, -15, 8, -8, 28, 19, 28, 24, 7, 22, 6, 25, 14, 34, 4, 33)),
    "ewac": Model("", _plan(2, -37, 5, -31, 5, -13, 37, 7, 37, 11, 5, 1, 4, 25, 14, 33, 1, 35), disc(12j, 11.5)),
}


def miniature(name: str, paint: str) -> str:
    gear, hull, top, barrels, missiles = MODELS.get(name, MODELS["tank"])
    return group(
        path(gear, "#23251f"),
        path(hull, paint),
        path(top, mix(paint, "#e0eca8", 0.36)),
        path(barrels, stroke="#23251f", width=3.6),
        path(missiles, width=6) + path(missiles, stroke="#f7f4ea", width=3.6),
        stroke="#161a10",
        stroke_width=1.4,
    )
