"""Unit symbols, and the silhouettes of aircraft and ships."""

from wartable.picture.shapes import Frame
from wartable.picture.svg import DARK, LIGHT, box, group, path, text

SIZES = {"company": "I", "battalion": "II", "regiment": "III", "brigade": "X", "division": "XX", "corps": "XXX"}
SIZES["army"] = "XXXX"

# Within a frame from (25, 50) to (175, 150).
CROSS, STORES = "M25 50L175 150M25 150L175 50", "M25 122H175"
TRACKS = "M76 76h48a24 24 0 0 1 0 48H76a24 24 0 0 1 0-48"
CANOPY = "M72 140q14-20 28 0q14-20 28 0"
SYMBOLS = {  # lines, solid parts and letters
    "armor": (TRACKS, "", ""),
    "armour": (TRACKS, "", ""),
    "infantry": (CROSS, "", ""),
    "mechanized": (CROSS + TRACKS, "", ""),
    "motorized": (CROSS + "M100 50V150", "", ""),
    "airborne": (CROSS + CANOPY, "", ""),
    "paratroop": (CROSS + CANOPY, "", ""),
    "artillery": ("", "M82 100a18 18 0 1 0 36 0a18 18 0 1 0-36 0", ""),
    "engineer": ("M60 118V83H140V118M100 83V110", "", ""),
    "recon": ("M25 150L175 50", "", ""),
    "sam": ("M25 150C25 110 175 110 175 150M90 118V80C90 62 110 62 110 80V118", "", ""),
    "composite": (TRACKS + "M70 80L130 120M70 120L130 80", "", ""),
    "mountain": (CROSS, "M68 150L100 114L132 150Z", ""),
    "marine": (CROSS + "M64 138q6-16 12 0t12 0t12 0t12 0t12 0t12 0", "", ""),
    "amphibious": (CROSS + TRACKS + "M64 140q6-14 12 0t12 0t12 0t12 0t12 0t12 0", "", ""),
    "garrison": (CROSS, "M25 150V122H47V134H68V122H90V134H110V122H132V134H153V122H175V150Z", ""),
    "guerrilla": (CROSS, "M25 50L100 100L25 150ZM175 50L100 100L175 150Z", ""),
    "special_forces": ("", "", "SF"),
    "hq": ("", "", "HQ"),
    "msu": (STORES + "M58 86H140M118 68L142 86L118 104", "", ""),
    "general_support": (STORES, "", "GS"),
    "helicopter": ("", "M46 74L154 126V74L46 126Z", ""),
    "air_defence": ("M25 150C35 84 165 84 175 150M100 100V62", "", ""),
    "missile": ("", "M100 56Q113 72 113 88V120L128 134V144H72V134L87 120V88Q87 72 100 56Z", ""),
    "depot": (STORES + "M100 62a24 24 0 1 0 .1 0", "M76 86a24 24 0 0 0 48 0Z", ""),
    "air_supply": (STORES + "M70 86L100 118L130 86", "M66 88C68 52 132 52 134 88Z", ""),
    "amphibious_supply": (STORES + "M40 88q10-26 20 0t20 0t20 0t20 0t20 0t20 0", "", ""),
}


def symbol(name: str, fill: str = LIGHT) -> str:
    """150 by 100, around its centre. One that is not known is an empty frame."""
    line, body, letters = SYMBOLS.get(name, ("", "", ""))
    return group(
        box(Frame(25, 50, 175, 150), fill, DARK, 8),
        path(line, stroke=DARK, width=8),
        path(body, DARK),
        text(letters, 100 + (111j if line else 127j), 66 if line else 80, DARK),
        transform="translate(-100 -100)",
    )


def _plan(half: str) -> str:
    """A whole plan from the points of one half, nose first."""
    points = half.split()
    return f"M{' '.join(points + [point.replace(',', ',-') for point in reversed(points)])}Z"


# About 100 long, around their centres, and heading right.
SILHOUETTES = {
    "tactical": _plan("48,0 44,2.6 36,4.6 24,5.6 16,7 -14,37 -23,38 -10,7.5 -27,5.6 -41,18 -47,18 -41,4 -46,3"),
    "advanced": _plan(
        "53,0 44,2.8 32,4.6 22,5 20,9 6,12 -17,35 -9,35.5 -9,37 -27,37 -24,12 -31,12 -43,23 -50,22 -46,9 -41,"
        "8 -45,6.5 -45,2 -40,0"
    ),
    "naval_air": _plan(
        "51,0 43,3 32,4.8 21,5.2 19,9.5 2,17 -9,39 -16,39 -13,16 -18,11.5 -28,11.5 -42,22 -48,21 -43,10 -46,8"
        ".5 -46,4 -39,3 -44,0"
    ),
    "strategic": _plan(
        "50,0 47,2.4 41,3.6 24,3.8 16,12 23,12 23,16.5 12,16.5 4,25 11,25 11,29.5 0,29.5 -13,43 -20,43 -3,15 "
        "3,3.8 -31,3 -43,16 -48,16 -45,2 -51,0"
    ),
    "stealth_fighter": _plan("52,0 38,5 22,7 19,11.5 8,14 -14,36 -21,36 -30,14 -44,25 -50,23 -52,14 -42,6 -46,3 -41,0"),
    "flying_wing": _plan("30,0 -12,46 -20,40 -7,24 -19,13 -12,7 -21,0"),
    "ground_attack": _plan(
        "48,0 44,3.6 14,5 11,41 -1,42 -7,5 -11,5 -11,13 -27,13 -27,4 -36,3 -36,16 -32,19 -48,19 -46,16 -46,2 -50,0"
    ),
    "weasel": _plan(
        "52,0 42,3.4 24,5 10,10 3,17 20,17 25,18.6 20,20.4 0,20.4 -12,34 2,34 2,38 -23,38 -21,9 -30,8 -41,20 "
        "-47,20 -46,4 -42,0"
    ),
    "cv": (
        "M-58 0H36Q50-1 61-9V-3L48 16H-52L-54 6L-58 5ZM-20 0V-10H-17V-17H-11V-22H-8V-29H-6V-22H-3V-15H3V-9H7V"
        "0ZM-52-2V-9L-48-5H-38L-33-2ZM15-2V-9L19-5H28L33-2Z"
    ),
    "cvn": (
        "M-60-1H61V3L53 6L47 16H-53L-55 6L-60 4ZM-32-1V-10H-35V-15H-29V-20H-26V-23H-30V-25H-26V-30H-24V-25H-2"
        "0V-23H-24V-20H-20V-15H-14V-10H-17V-1ZM-8-3V-10L-4-6H5L10-3ZM14-3V-10L18-6H27L32-3ZM36-3V-10L40-6H49L"
        "54-3ZM-58-3V-10L-54-6H-45L-40-3Z"
    ),
    "sag": (
        "M-58 6H-38V-1H-24L-23-11H-15L-13-1H-8L-7-13H0L1-4H4L6-14H9L10-21H6V-23H10.5L11-30H13L13.5-23H18V-21H"
        "14L15-14H23L26 3H34L35-3H41L42-2L51-5V-3.5L43 0V2L61-1L48 16H-55Z"
    ),
    "amph": (
        "M-58 0H-30V-11H-22L-21-20H-13L-12-11H0L3-26H5V-30H7V-26H9L12-15H25L28-3H61L49 16H-56V11H-44V5H-58ZM-"
        "55-9H-37V-7.5H-45V-6L-40-5V-2H-48L-56-5V-6H-47V-7.5H-55Z"
    ),
    "attack_helicopter": (
        "M-30-19H58V-16H16V-11H22L30-8L42 0L52 4L54 9L44 12H34V15H38V18H26V15H30V12H4L-10 7L-48 3L-51 9H-55L-"
        "54 1L-60-16H-54L-46-3L-8-5L-2-11H11V-16H-30ZM9-24H18V-19H9Z"
    ),
    "task_force": (
        "M-58 2H60V6L53 8L46 21H-50L-53 9L-58 7ZM-16 2V-9H-12V-15H-7V-20H-5V-25H-10V-27H-5V-33H-3V-27H2V-25H-"
        "3V-20H1V-15H8V-10H5V2ZM22 0V-8L27-4H38L43-1V0ZM-50 0V-8L-45-4H-34L-29-1V0Z"
    ),
}
