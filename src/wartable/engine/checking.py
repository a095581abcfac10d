"""Every fault of a user's pack."""

from collections.abc import Mapping

from wartable.engine import registry
from wartable.engine.rules import Setup, Title
from wartable.errors import BadFile
from wartable.packs.faults import Fault
from wartable.packs.pack import Pack

MOST_FAULTS = 100


def faults(title: Title, files: Mapping[str, str]) -> list[Fault]:
    pack = Pack(title.pack.files | {name: files[name] for name in files if name in title.pack.files})
    try:
        Setup(title, pack, registry.scenario(title, None), registry.options(title, {})).rules.start()
    except BadFile as error:
        return [Fault("", None, "", str(error))]
    return []
