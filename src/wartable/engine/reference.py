"""A game's rule reference, in our own words, from rules.csv and any sections.csv and rulings.csv in its pack folder."""

from functools import cache

from wartable.engine.rules import Title
from wartable.engine.views import Reference, RuleText, Ruling
from wartable.packs.files import read_text
from wartable.packs.tables import Row, parse_table

DORMANT = "[dormant] "


@cache
def reference(title: Title) -> Reference:
    def table(name: str, *columns: str) -> list[Row]:
        path = title.folder / name
        return parse_table(name, read_text(path), columns) if name == "rules.csv" or path.exists() else []

    rows = table("rules.csv", "id", "section", "rule")
    sections = {
        row.name("section"): (row.name("section"), row.name("title"))
        for row in table("sections.csv", "section", "title")
    }
    if not sections:  # each rule names its section's title, and they are numbered in order
        names = dict.fromkeys(row.name("section") for row in rows)
        sections = {name: (str(number), name) for number, name in enumerate(names, 1)}
    rulings = [
        Ruling(row.number("number", most=999), row.name("title"), row.name("text"), row.name("rules").split())
        for row in table("rulings.csv", "number", "title", "rules", "text")
    ]
    rules = [
        RuleText(
            id=row.name("id"),
            section=sections[row.word("section", sections)][0],
            title=sections[row.word("section", sections)][1],
            text=row.name("rule").removeprefix(DORMANT),
            dormant=row.name("rule").startswith(DORMANT),
            rulings=[ruling.number for ruling in rulings if row.name("id") in ruling.rules],
            provenance=row.provenance() if row.text("provenance") else "printed",
        )
        for row in rows
    ]
    return Reference(rules, rulings)
