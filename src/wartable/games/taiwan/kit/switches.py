"""The options, as the rules read them."""

from typing import NamedTuple


class Switches(NamedTuple):
    """The game's options."""

    clear_weather: bool
    rolled_air_points: bool
    supply: bool
    japanese_brigade: bool
    refugees: bool
    us_unprepared: bool
    weather_satellites: bool
    typhoon: bool
    f22: bool = False
    early_deployment: bool = False
    long_range_bombers: bool = False
    f35b: bool = False
    f35c: bool = False
    ah1z_weasels: bool = False
    stealth_weasels: bool = False
    national_support: bool = False
    prc_single_support: bool = False
    budget_restored: bool = False
    prc_carrier_air: bool = False
    prc_stealth: bool = False
    commonwealth: bool = False
    un_mandate: bool = False
    coup_de_main: bool = False
    bombardment: bool = False
    second_korean_war: bool = False
    korea_table: bool = False
    us_level: int | None = None  # 18.3.1-a; none: as the scenario has it
    japan_level: int | None = None
    base_scenario: str = ""

    @property
    def on(self) -> frozenset[str]:
        return frozenset(name for name, value in zip(self._fields, self, strict=True) if value is True)
