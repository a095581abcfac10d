"""The files that a viewer can take away. Those of a live game hold only what that viewer knows."""

import re
from urllib.parse import quote

from wartable.engine import redaction, saves
from wartable.server.matches import Match
from wartable.server.messages import Summary


def exported(match: Match, held: tuple[str, ...], hosted: bool) -> bytes:
    """What is drawn afresh is drawn from the viewer's revision, so the file owes nothing to any secret."""
    game = match.game.clone()
    if game.over or (len(held) != 1 and not hosted):
        record, held = game.record(), tuple(match.humans)
    elif len(held) > 1:
        record = game.record()
        record.header.seed, record.header.dealt_at = str(game.revisions[""]), game.loop.act.number + 1
    else:
        viewer = held[0] if held else None
        record = redaction.record_for(game, viewer, game.revisions[viewer or ""])
    record.header.players = dict(match.summary.seats)
    record.header.staffs = {side: staff for side, staff in match.staffs.items() if side in held}
    return saves.encode(record)


def report(match: Match, note: str) -> bytes:
    record = redaction.report(match.game.clone(), note)
    record.header.players = dict(match.summary.seats)
    return saves.encode(record)


def attachment(summary: Summary, ending: str = "") -> dict[str, str]:
    """A Content-Disposition header (RFC 6266) in which the game's name can be nothing but a file's name."""
    stem = (re.sub(r'[\\/:*?"<>|]', "_", summary.name).strip(". ") or summary.title) + ending
    plain = re.sub(r"[^A-Za-z0-9 ._-]", "_", stem)
    value = f"attachment; filename=\"{plain}.wartable\"; filename*=UTF-8''{quote(stem, safe='')}.wartable"
    return {"Content-Disposition": value}
