"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import wartable
from tests import manual
from wartable.engine.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The fifth game's page needs its package, and is run in tests/toolkit.
WITH_EXAMPLES = [page for page in PAGES if manual.examples(page) and page.name != "adding-a-game.md"]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path / "home"))
    manual.run(page)


@pytest.mark.parametrize(
    "text",
    [
        "```python\nimport sys\nsure = False\n```\n\n```python\nassert sure\n```\n",
        "```python\n# my_doubt.py\nSURE = False\n```\n\n```python\nfrom my_doubt import SURE\nassert SURE\n```\n",
        "<!-- file: pyproject.toml -->\n```toml\n[project]\n```\n",
        "<!-- run -->\n```sh\nwartable no-such-command\n```\n",
    ],
)
def test_a_false_example_fails(text, tmp_path, monkeypatch):
    (page := tmp_path / "page.md").write_text(text)
    with pytest.raises(AssertionError):
        test_a_pages_examples_run(page, tmp_path, monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_a_games_page_quotes_rulings_by_their_own_numbers_and_titles(title):
    rulings = (ROOT / "docs" / f"{title.id}.md").read_text("utf-8").partition("## Rulings")[2]
    quoted = {(int(number), name) for number, name in re.findall(r"^\| (\d+) \| (.*?) \|", rulings, re.MULTILINE)}
    assert quoted
    assert quoted <= {(ruling.number, ruling.title) for ruling in reference(title).rulings}
