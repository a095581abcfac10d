"""Whatever is in a file, a reader gives its contents or BadFile. WARTABLE_SOAK=N tries 10 N times as many."""

from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conformance.playouts import SOAK
from tests.packs.test_mutants import narrowed
from wartable.engine import checking, components, registry
from wartable.engine.rules import Scenario, Setup
from wartable.errors import BadFile
from wartable.packs.files import decode_text
from wartable.packs.guard import guarded
from wartable.packs.pack import Pack
from wartable.packs.tables import parse_table

ARMY = (Path(__file__).parents[1] / "fixtures" / "ww3-army-format-1.csv").read_text(encoding="utf-8-sig")
SCRAPS = st.sampled_from(
    [
        *",;\t|\n\"'=#-+./: []{}_",
        *("0", "1", "99", "0101", "1e9", "9" * 30, "nan", "inf", "-0", "1/0", "½", "²", "٣", "Ⅻ", "true", "sep=", "İ"),
        *("01-Feb", "31.02.2026", "25:61", "46024", "0.99999999", "#NAME?", "“", "\N{NO-BREAK SPACE}", "1979-05-27"),
    ]
)
JUNK = st.lists(SCRAPS | st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=2), max_size=5).map(
    "".join
)
DAMAGE = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 12), JUNK), min_size=1, max_size=3)


def fuzzed(examples):
    return settings(derandomize=True, database=None, deadline=None, max_examples=examples * (10 * SOAK or 1))


def damaged(text, damage):
    for place, length, junk in damage:
        start = place * 7919 % (len(text) + 1)
        text = text[:start] + junk + text[start + length :]
    return text


@fuzzed(50)
@given(st.binary(max_size=60))
def test_bytes(data):
    with suppress(BadFile):
        assert "\0" not in decode_text("t.csv", data)


@fuzzed(80)
@given(JUNK)
def test_a_cell(cell):
    quoted = '"{}"'.format(cell.replace('"', '""'))
    for row in parse_table("t.csv", f"id,cell\nx,{quoted}\n", ("id", "cell")):
        for read, *how in (
            *((row.name,), (row.flag,), (row.hex,), (row.decimal,), (row.decimal, 6), (row.number, -9, 99_999)),
            *((row.word, ("1/2", "3:1")), (row.words, ("a_b", "1"))),
        ):
            with suppress(BadFile):
                read("cell", *how)


@fuzzed(50)
@given(JUNK)
def test_guarded_text_is_no_formula_and_comes_back(text):
    text = "".join(filter(str.isprintable, text)).strip()
    assert not any(part.strip().startswith(("=", "+", "-", "@")) for part in guarded(text).split(";"))
    quoted = '"{}"'.format(guarded(text).replace('"', '""'))
    assert parse_table("t.csv", f"id,cell\nx,{quoted}\n", ("id", "cell"))[0].text("cell") == text


@fuzzed(40)
@given(DAMAGE)
def test_an_army_list(damage):
    setup = registry.setup("ww3")
    quartermaster = setup.title.quartermaster(setup.rules)
    with suppress(BadFile):
        quartermaster.review(quartermaster.read("army.csv", damaged(ARMY, damage).encode()))


@fuzzed(40)
@given(
    st.sampled_from([("showdown", "invasion"), ("ipw", "1990c"), ("ww3", "crossroads"), ("taiwan", "taipei")]), DAMAGE
)
def test_a_scenario(which, damage):
    title = registry.title(which[0])
    text = damaged(components.own_files(title)[f"scenarios/{which[1]}.toml"], damage)
    with suppress(BadFile):
        Setup(title, title.pack, Scenario("mine", text), registry.options(title, {})).rules.start()


@fuzzed(10)
@given(
    st.data(),
    st.sampled_from(
        [("ww3", "crossroads")] * 2
        + [("showdown", "invasion")]
        + [("ipw", "1965"), ("taiwan", "tactical")] * bool(SOAK)
    ),
    DAMAGE,
)
def test_the_check_finds_a_fault_if_a_pack_cannot_be_read(data, which, damage):
    title = narrowed(*which)
    name = data.draw(st.sampled_from(title.components))
    files = {name: damaged(title.pack.files[name], damage)}
    faults = checking.faults(title, files)
    assert not [fault for fault in faults if "Error(" in fault.problem]
    try:
        setup = registry.setup(*which)
        Setup(title, Pack(title.pack.files | files), setup.scenario, setup.options).rules.board()
    except BadFile:
        assert faults
