"""A battle, a strike or a fight in the air at a real table, worked out by the board's own preview."""

from wartable.engine.odds.fights import Procedure
from wartable.games.ipw.calculator import air, land
from wartable.games.ipw.kit.tables import tables_for
from wartable.packs.pack import Pack


def combats(pack: Pack) -> list[Procedure]:
    tables = tables_for(pack)
    return [each(tables) for each in (land.battle, air.strike, air.standoff, air.superiority, air.defence)]
