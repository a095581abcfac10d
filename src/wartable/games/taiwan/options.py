"""The options, as the lobby offers them."""

from collections.abc import Mapping

from wartable.engine.rules import Price, Setting, Switch
from wartable.games.taiwan.kit.switches import Switches
from wartable.games.taiwan.sides import ALLIES, PRC

SHORT, CAMPAIGN = ("kaohsiung", "taichung", "taipei"), ("red-dragon",)
FULL, AIR_NAVAL = ("strategic", "tactical", "extended"), ("res-nullius",)
ADVANCED = (*FULL, *AIR_NAVAL)
ON_LAND, AT_SEA = (*SHORT, *CAMPAIGN, *FULL), (*CAMPAIGN, *ADVANCED)
OFF = (False, True)
LEVELS = ("rolled", 0, 1, 2, 3, 4)

ALLIED, CHINESE, AGREED, KOREA = "Allied options", "PRC options", "By agreement", "Korea"


def _rule(
    label: str, words: str, group: str, scenarios: tuple[str, ...] = ADVANCED, price: Price | None = None
) -> Switch:
    return Switch(label, words, OFF, scenarios, group=group, price=price)


OPTIONS = {
    "clear_weather": Switch("Clear weather", "Every turn is clear (18.2-j).", OFF, SHORT),
    "rolled_air_points": Switch("Rolled air points", "They are rolled each turn, and not fixed (18.2-n).", OFF, SHORT),
    "supply": Switch(
        "Supply", "Units need a line to a city, port or beachhead, or are weakened (S13.0-a).", OFF, (*SHORT, *CAMPAIGN)
    ),
    "refugees": Switch("Refugees", "The roads are clogged for the first three turns (17.9-a).", OFF, ON_LAND),
    "us_unprepared": Switch("US preparedness", "US Army units have one less efficiency (17.10-a).", OFF, ON_LAND),
    "weather_satellites": Switch("Weather satellites", "A storm is less likely after a storm (17.14-a).", OFF),
    "typhoon": Switch("Pacific typhoon", "Every sea box has its own weather (17.15-a).", OFF, AT_SEA),
    "japanese_brigade": Switch(
        "Japanese ground forces",
        "Japan's brigade may garrison the Senkakus (17.8-a).",
        OFF,
        AT_SEA,
        price=Price(3, PRC),
    ),
    "base_scenario": Switch("Base scenario", "Whose forces and opening are used (18.3.7-a).", FULL, AIR_NAVAL),
    "us_level": Switch(
        "US intervention",
        "1 sends supplies, 2 ships and aircraft, 3 Marines and paratroops, 4 everything (18.3.1-a).",
        LEVELS,
        FULL,
    ),
    "japan_level": Switch(
        "Japanese intervention", "1 sends supplies, and 2 or more ships and aircraft (18.3.1-a).", LEVELS, ADVANCED
    ),
    "f22": _rule(
        "F-22 squadrons", "Two F-22s come, and the F-15Cs lose their long reach (17.1-a).", ALLIED, price=Price(10, PRC)
    ),
    "early_deployment": _rule(
        "Early deployment",
        "A B-2 starts in Japan, with an F-22 if they are in use (17.2-a).",
        ALLIED,
        price=Price(10, PRC),
    ),
    "long_range_bombers": _rule(
        "Long-range bombers",
        "All US bombers reach Guam in turn 1, and rest between missions (17.3-a).",
        ALLIED,
        price=Price(15, PRC),
    ),
    "f35b": _rule("F-35B", "The Marines fly them in place of their AV-8Bs (17.4-a).", ALLIED, price=Price(7, PRC)),
    "f35c": _rule("F-35C", "Up to three may replace carrier F/A-18s (17.5-a).", ALLIED, price=Price(10, PRC)),
    "ah1z_weasels": _rule(
        "AH-1Z Wild Weasels",
        "They may strike the detection and SAM tracks (17.6.1-a).",
        ALLIED,
        FULL,
        price=Price(3, PRC),
    ),
    "budget_restored": _rule(
        "US budget restored", "More aircraft and replacement points come (17.11-a).", ALLIED, price=Price(10, PRC)
    ),
    "commonwealth": _rule(
        "Commonwealth", "It follows the US, with counters of our own making (17.13-a).", ALLIED, price=Price(5, PRC)
    ),
    "un_mandate": _rule(
        "UN mandate", "Each PRC veto or refusal raises the US a level, for 10 VP to the PRC (17.16-a).", ALLIED, FULL
    ),
    "prc_carrier_air": _rule(
        "PRC carrier aircraft", "Each carrier has a J-15 (17.12.1-b).", CHINESE, price=Price(3, ALLIES)
    ),
    "prc_stealth": _rule(
        "PRC stealth aircraft", "Two J-20s and a J-31 join (17.12.2-a).", CHINESE, price=Price(15, ALLIES)
    ),
    "coup_de_main": _rule(
        "Coup de main", "The PRC seizes land areas before play, for 5 VP to the Allies each (17.17-a).", CHINESE
    ),
    "stealth_weasels": _rule(
        "Stealth Wild Weasels", "F-22s and F-35s are Wild Weasels against the tracks (17.6.2-a).", AGREED
    ),
    "national_support": _rule(
        "National support",
        "A nation supports only fights that its troops are in (17.7-a).",
        AGREED,
        FULL,
        price=Price(10, ALLIES),
    ),
    "prc_single_support": _rule(
        "PRC support limit", "One PRC air unit supports a fight (17.7.1-a).", AGREED, FULL, price=Price(5, PRC)
    ),
    "bombardment": _rule("Naval bombardment", "Ships may shell targets ashore in each strike phase (17.18-a).", AGREED),
    "second_korean_war": Switch(
        "Second Korean war",
        "The PRC's choice. Any US group may be lost to Korea, but the whole US Army can come (18.3.3.1-a).",
        OFF,
        ADVANCED,
        group=KOREA,
        sets={"commonwealth": False},
    ),
    "korea_table": Switch(
        "Variant: Korea on your table",
        "For owners of Next War: Korea, which is not played here. The Allies send each group to either theater, and "
        "Korea's result is entered at the end (20.3-a).",
        OFF,
        FULL,
        group=KOREA,
        sets={"second_korean_war": True, "commonwealth": False},
    ),
}


def switches(options: Mapping[str, Setting]) -> Switches:
    """18.3.3.1-c: a war in Korea keeps the Commonwealth away, and it is not paid for."""
    given = dict(options)
    for name, switch in OPTIONS.items():
        if options.get(name):
            given |= switch.sets
    us, japan = (level if isinstance(level := given.get(name), int) else None for name in ("us_level", "japan_level"))
    flags = {name: bool(given.get(name)) for name, switch in OPTIONS.items() if switch.values == OFF}
    return Switches(**flags, us_level=us, japan_level=japan, base_scenario=str(given.get("base_scenario", FULL[0])))
