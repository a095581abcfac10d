"""Every lesson, played through the route's own function, with the wrong thing done at every step."""

import re
from dataclasses import replace

import pytest
from msgspec import structs

from wartable.engine.reference import reference
from wartable.errors import IllegalAction
from wartable.lessons import script
from wartable.lessons.course import Astray, opening
from wartable.server import lessons, schooling
from wartable.server.lessons import BEGUN_AGAIN, RESUMED, UNDONE, LessonTurn, turn
from wartable.server.refusals import Refused

# As in web/src/parts/Rule.tsx.
CITATION = re.compile(
    r"\b(?:S?\d+(?:\.\d+)+|[A-Z]{2,}|[a-z]{4,})-[a-z]\b|(?:(?<=\()|(?<=[\da-z], ))[1-9]\d*(?:\.\d+)+(?=\)|, \d)"
)
PARTS = {"score", "turn", "phases", "undo", "charts", "rules", "question", "dice", "panel", "ending"}
every_lesson = pytest.mark.parametrize("id", script.ids())


def do(id, page, what, answer=""):
    return turn(id, LessonTurn(what, page.place, page.snapshot.view.revision, answer))


def refused(id, page, what, answer=""):
    with pytest.raises(IllegalAction) as caught:
        do(id, page, what, answer)
    return caught.value.reason


def seen(page):
    return page.number, page.place, page.snapshot.view.position, page.snapshot.view.prompt, page.snapshot.log


def test_each_game_has_a_lesson_and_taiwan_two():
    assert [script.lesson(id).game for id in script.ids()] == ["ipw", "showdown", "taiwan", "taiwan", "ww3"]


@every_lesson
def test_nothing_strands_the_learner_and_the_lesson_ends_in_a_win(id):
    page, began, before = turn(id, LessonTurn("open")), [], None
    while page.number < page.steps:
        course = schooling.course_at(id, page.place)
        what_next = page.task or "Next"
        if not course.given:
            began.append(seen(page))
            assert seen(do(id, page, "back")) == began[max(0, len(began) - 2)]
        else:
            assert seen(do(id, page, "reset")) == began[-1]
        if before and page.snapshot.view.undo.steps:
            undone = do(id, page, "undo")
            assert (seen(undone), undone.note) == (before, UNDONE)

        for deed in ("resign", "finish_phase", "hand_over", "propose"):
            assert what_next in refused(id, page, deed)
        for illegal in ("nonsense", "hex:9999", "unit:nobody", " ", f"move:{'9' * 400},1", f"hex:{'9' * 5000},1"):
            assert refused(id, page, "answer", illegal)
        offered = [choice.id for choice in page.snapshot.view.prompt.choices]
        legal = [each for each in offered if not any(course.step.takes(n, each) for n in course.open)]
        for wrong in {*legal[:2], *legal[-1:]}:
            assert what_next in refused(id, page, "answer", wrong)

        before = seen(page) if course.wanted else before
        page = do(id, page, "answer", course.wanted) if course.wanted else do(id, page, "next")
    assert page.snapshot.view.result.winner == script.lesson(id).side
    assert seen(do(id, page, "back")) == began[-1] and seen(do(id, page, "restart")) == began[0]
    reloaded = do(id, page, "open")
    assert (seen(reloaded), reloaded.note) == (seen(page), RESUMED)


@every_lesson
def test_the_words_fit_the_band_and_cite_rules_that_exist(id):
    lesson = script.lesson(id)
    rules = reference(script.setup(id).title).rules
    known = {name for rule in rules for name in (rule.id, rule.section)}
    assert 12 <= len(lesson.steps) <= 24 and not lesson.steps[-1].answers
    for step in lesson.steps:
        assert len(step.text) <= 330 and len(step.task) <= 110, step.title
        assert bool(step.task) == bool(step.answers), step.title
        assert set(CITATION.findall(" ".join([step.text, step.task, *step.wrong.values()]))) <= known, step.title


@every_lesson
def test_a_step_points_only_at_what_is_there(id):
    page = turn(id, LessonTurn("open"))
    board = script.setup(id).rules.board()
    places = {cell.hex for sheet in board.sheets for cell in sheet.cells} | {box.name for box in board.boxes}
    while True:
        position, at = page.snapshot.view.position, page.pointing
        boxes = {counter.box for counter in position.counters} | {marker.hex for marker in position.markers}
        if prompt := page.snapshot.view.prompt:
            boxes |= {choice.box for choice in prompt.choices}
        assert set(at.places) <= places | boxes and set(at.parts) <= PARTS, page.title
        assert set(at.counters) <= {counter.id for counter in position.counters}, page.title
        if page.number == page.steps:
            break
        page = do(id, page, "next")


def test_a_free_move_is_taken_anywhere_in_its_ring_and_nowhere_else():
    course, rings = opening("ww3"), 0
    while not course.finished:
        if course.step.within and (centre := script.last_point(course.wanted)):
            (x, y), reach, rings = centre, course.step.within, rings + 1

            def shifted(dx, dy, wanted=course.wanted, x=x, y=y):
                return wanted.replace(f"{x},{y}", f"{x + round(dx)},{y + round(dy)}")

            for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
                place = schooling.place_of(course.answered(shifted(dx * reach / 2, dy * reach / 2)))
                assert schooling.course_at("ww3", place).played_out().finished
                with pytest.raises(IllegalAction):
                    course.answered(shifted(dx * (reach + 5), dy * (reach + 5)))
        course = course.after()
    assert rings


def rewritten(monkeypatch, number, **changes):
    lesson = script.lesson("showdown")
    steps = [structs.replace(step, **changes) if n == number else step for n, step in enumerate(lesson.steps)]
    monkeypatch.setattr(script, "lesson", lambda id: structs.replace(lesson, steps=tuple(steps)))
    return opening("showdown")


def test_an_answer_that_a_step_takes_is_refused_if_the_rest_would_not_follow(monkeypatch):
    course = rewritten(monkeypatch, 3, answers=("unit:IN-ARM1", "hex:3220 | hex:*"), logs=())
    while course.wanted != "hex:3220":
        course = course.after()
    with pytest.raises(IllegalAction, match="the rest of the lesson would not follow"):
        course.answered("hex:3221")
    assert course.answered("hex:3220").played_out().finished


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"dice": (4, 6)}, "the log lacks"), ({"dice": (4, 1, 1)}, "not used"), ({"answers": ("hex:3020",)}, "refused")],
)
def test_an_author_is_told_which_step_has_gone_astray(monkeypatch, changes, words):
    with pytest.raises(Astray, match=rf"step 6 \(Bombard\): .*{words}"):
        rewritten(monkeypatch, 5, **changes).played_out()


def test_a_damaged_or_outdated_place_begins_the_lesson_again():
    first = opening("showdown")
    outdated = [schooling.place_of(replace(first, trail=trail)) for trail in [("end",), ("",) * 200, ("",) * 400]]
    for place in ["?", "é", "e30=", "A" * 7000, *outdated]:
        page = turn("showdown", LessonTurn("open", place))
        assert (page.number, page.note) == (1, BEGUN_AGAIN), place
        with pytest.raises(schooling.Lost):
            turn("showdown", LessonTurn("next", place))
        assert turn("showdown", LessonTurn("restart", place)).number == 1


def at_the_ring():
    page = turn("ww3", LessonTurn("open"))
    while page.title != "Move into cover":
        page = do("ww3", page, "next")
    return do("ww3", page, "answer", "unit:B2")


def test_the_longest_answers_that_are_kept_leave_room_to_finish():
    def place(own, usual):
        return schooling.place_of(replace(opening("ww3"), trail=("x" * own, *[""] * usual)))

    assert len(place(schooling.MAX_OWN - 2, 299)) <= schooling.MAX_PLACE
    with pytest.raises(Refused, match="too long"):
        place(schooling.MAX_OWN, 0)


def test_looking_ahead_is_charged_for_however_the_answer_is_spelt(monkeypatch):
    page, charged = at_the_ring(), []
    monkeypatch.setattr(lessons, "charge", charged.append)
    assert do("ww3", page, "answer", " move:800,2620@0 ").place == do("ww3", page, "next").place
    refused("ww3", page, "answer", "end")
    assert charged == []
    do("ww3", page, "answer", " move:810,2620@0")
    assert charged == [lessons.LOOKING_AHEAD]


def test_the_air_lesson_points_at_a_pick_that_is_no_listed_choice_and_offers_the_advanced_game():
    page = do("taiwan-air", turn("taiwan-air", LessonTurn("open")), "next")
    assert page.pointing.picks == page.pointing.counters == ["ROC-F16-1"]
    assert page.scenario == "tactical"
