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

    titles = {row.name("section"): row.name("title") for row in table("sections.csv", "section", "title")}
    rulings = [
        Ruling(row.number("number", most=999), row.name("title"), row.name("text"), row.name("rules").split())
        for row in table("rulings.csv", "number", "title", "rules", "text")
    ]
    rules = [
        RuleText(
            id=row.name("id"),
            section=row.name("section"),
            title=titles[row.word("section", titles)] if titles else row.name("section"),
            text=row.name("rule").removeprefix(DORMANT),
            dormant=row.name("rule").startswith(DORMANT),
            rulings=[ruling.number for ruling in rulings if row.name("id") in ruling.rules],
            provenance=row.provenance() if row.text("provenance") else "printed",
        )
        for row in table("rules.csv", "id", "section", "rule")
    ]
    return Reference(rules, rulings)
