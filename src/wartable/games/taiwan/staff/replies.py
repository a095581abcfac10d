"""What the parts of the staff share in answering a question."""

from collections.abc import Collection
from typing import Any

from wartable.engine.decisions import Decision, Option
from wartable.engine.groups import Group
from wartable.games.taiwan.kit.counters import UnitNumber

Asked = Decision[Any]
Answer = Option[Any]


def regroup(decision: Asked, wanted: Collection[UnitNumber]) -> Answer | None:
    """One change toward the party that is wanted, if the rules allow any."""
    group: Group = decision.about
    changes = [f"add:{id}" for unit, id in group.members.items() if unit in wanted and unit not in group.chosen]
    changes += [f"leave:{group.members[unit]}" for unit in group.chosen if unit not in wanted]
    return next(filter(None, map(decision.find, changes)), None)
