"""A place is a hex or an area of the naval display. Areas take the numbers that no hex has."""

from wartable.board.grid import Hex

Place = Hex

# 6.5-a, 5.1-a. A save holds these numbers, so a new area goes at the end.
AREA_IDS = (
    *("prc-box", "japan-box", "us-box", "indian-ocean", "philippines-box", "vietnam-box", "malaysia-box"),
    *("taiwan-strait", "east-china-sea", "south-china-sea", "spratly-sea", "ryukyus", "central-approaches"),
    *("northern-approaches", "marianas", "philippine-sea", "celebes-sea", "sea-of-japan"),
    *("taiwan-inshore", "senkakus-inshore", "paracels-inshore", "spratly-inshore", "yellow-sea-inshore"),
    *("east-sea-inshore", "penghu", "senkakus", "paracels", "spratlys", "taiwan", "guam"),
)
AREAS = {id: number for number, id in enumerate(AREA_IDS, 1)}

PRC_BOX, JAPAN, US_BOX, INDIAN_OCEAN = (AREAS[id] for id in AREA_IDS[:4])
STRAIT, INSHORE = AREAS["taiwan-strait"], AREAS["taiwan-inshore"]
PENGHU, SENKAKUS = AREAS["penghu"], AREAS["senkakus"]
TAIWAN = AREAS["taiwan"]  # the map as the far end of a link, and the ROC's base for aircraft
GUAM = AREAS["guam"]  # a base for aircraft alone
PHILIPPINES, VIETNAM, MALAYSIA = (AREAS[id] for id in AREA_IDS[4:7])

ABOARD = 98
ELIMINATED = 99
LAST_AREA = 100  # every hex has a higher number
