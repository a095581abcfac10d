"""Army lists, for a game in which the players buy their forces."""

from typing import Annotated

from msgspec import Meta, Struct

Name = Annotated[str, Meta(max_length=40)]
Count = Annotated[int, Meta(ge=0, le=999)]
Words = Annotated[tuple[Name, ...], Meta(max_length=8)]


class Design(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A type of stand that a player has defined. Groups name it by its `name`."""

    name: Name
    price_class: Name
    armour: Name = ""  # its column as a target; its class decides for foot, batteries and aircraft
    mobility: Name = ""
    weapons: Words = ()
    features: Words = ()


class GroupList(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    grade: Name
    hq: Name  # one of its types
    stands: Annotated[tuple[tuple[Name, Count], ...], Meta(max_length=40)]  # each type, and how many
    traits: Words = ()
    command_stand: bool = False  # the HQ is shown as an extra model


class ArmyList(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name = ""
    groups: Annotated[tuple[GroupList, ...], Meta(max_length=100)] = ()
    designs: Annotated[tuple[Design, ...], Meta(max_length=100)] = ()
    zone: Name = ""  # its home climate; none leaves that to a die
    invented: bool = False
    home: Name = ""
    insignia: Annotated[str, Meta(max_length=3)] = ""
    dug_in: Count = 0
    obstacles: Count = 0


class ListFault(Struct, frozen=True):
    text: str
    rule: str
    group: int | None = None
    design: int | None = None
