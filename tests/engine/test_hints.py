"""The lines that explain a kind of question when it is first put."""

import pytest

from tests.conformance.kinds import kinds_in
from wartable.engine import registry
from wartable.engine.hints import FILE, first_hints
from wartable.engine.reference import reference
from wartable.games.showdown.rules.engineers import JOBS
from wartable.packs.tables import parse_table

LONGEST = 140  # letters: three lines of the column


@pytest.mark.parametrize("id", ["showdown", "ipw", "ww3", "taiwan"])
def test_every_kind_of_question_has_one_short_line_with_a_real_rule_and_no_line_is_left_over(id):
    title = registry.title(id)
    kinds = [each for kind in kinds_in(f"wartable.games.{id}") for each in (JOBS if kind == "<job>" else [kind])]
    rows = parse_table(FILE, (title.folder / FILE).read_text("utf-8"), ("kind", "rule", "hint"))
    assert sorted(row.name("kind") for row in rows) == sorted(kinds) == sorted(first_hints(title))
    assert {row.name("rule") for row in rows} <= {rule.id for rule in reference(title).rules}
    assert [row.name("hint") for row in rows if len(row.name("hint")) > LONGEST] == []
