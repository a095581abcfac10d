"""The tables of postures, of the options' prices, and of the figures that bear on nations and the UN."""

from typing import NamedTuple, get_args

from msgspec import Struct

from wartable.errors import BadFile
from wartable.games.taiwan.kit.switches import Switches
from wartable.games.taiwan.politics import ALL_OUT, Notice, Posture
from wartable.games.taiwan.sides import SIDES, Nation, Side
from wartable.packs.keys import keyed
from wartable.packs.numbers import read_numbers
from wartable.packs.pack import Pack

POSTURES: tuple[Posture, ...] = get_args(Posture)
ROWS: dict[Nation, str] = {"US": "us", "JPN": "japan"}


class Figures(Struct, frozen=True):
    allied_veto: int
    prc_veto: int
    refusal: int
    mandate: int
    coup: int
    korea_modifier: int
    us_rise: int
    joining_die: int
    minor_airmobile: int
    last_bct: int


class Price(NamedTuple):
    points: int
    paid_to: Side
    rule: str


class Stance(NamedTuple):
    """18.3.1.2-a."""

    levels: dict[Notice, int]
    un_modifier: int


class Diplomacy:
    def __init__(self, pack: Pack) -> None:
        self.figures = read_numbers(pack, "diplomacy.csv", Figures)
        listed = pack.table("prices.csv", "option", "points", "paid_to", "rule")
        self.prices = {
            option: Price(row.number("points"), row.word("paid_to", SIDES), row.name("rule"))
            for option, row in keyed(listed, "option", lambda row: row.word("option", Switches._fields)).items()
        }
        rows = keyed(
            pack.table("postures.csv", "nation", "posture", *get_args(Notice), "un_drm"),
            "posture",
            lambda row: (row.word("nation", (*ROWS.values(), "prc")), row.word("posture", POSTURES)),
        )
        self.stances: dict[tuple[Nation, Posture], Stance] = {}
        for nation, name in ROWS.items():
            for posture in POSTURES:
                if not (row := rows.get((name, posture))):
                    raise BadFile(f"postures.csv has no row for {name} {posture}")
                levels = {notice: row.number(notice, most=ALL_OUT) for notice in get_args(Notice)}
                self.stances[nation, posture] = Stance(levels, row.number("un_drm", -9, 9))

    def implied(self, nation: Nation, level: int, notice: Notice | None) -> Posture:
        """18.3.1-a: the posture that goes with a level which was not rolled."""
        if notice is None:
            return "moderate"
        fitting = [posture for posture in POSTURES if self.stances[nation, posture].levels[notice] <= level]
        return fitting[-1] if fitting else "passive"
