"""The manual's Python examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import wartable
from wartable.engine.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{n}")
    for page in PAGES
    for n, code in enumerate(re.findall(r"```python\n(import wartable\n.*?)```", page.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(code, names)
    assert names["game"].log(None)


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
