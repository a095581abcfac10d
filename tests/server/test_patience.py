"""Claiming the win of a game that the other person has left, or keeps waiting."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.server.harness import choices, skirmish
from tests.server.people import REMOVAL, Person, create, seat
from wartable.server import matches


@pytest.fixture
def days_pass(monkeypatch):
    class Later(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls, zone):
            return datetime.now(UTC) + cls.ahead

    monkeypatch.setattr(matches, "datetime", Later)
    return lambda days: setattr(Later, "ahead", Later.ahead + timedelta(days))


@pytest.fixture
def pair(club, days_pass):
    people = seat(club, skirmish())
    return people["India"], people["Pakistan"]


def move(person):
    return person.do("answer", choices(person.look())[0])


def test_the_win_can_be_claimed_a_fortnight_after_the_handover_whatever_is_done_meanwhile(club, pair, days_pass):
    (india, pakistan), unjoined = pair, Person(club, create(club)["seat"])
    days_pass(13.9)
    move(india)
    india.do("undo")
    india.do("propose", amendment=REMOVAL)
    india.do("withdraw", "1")
    india.do("say", "Soon")
    assert "waited 14 days" in pakistan.attempt("claim_win").text
    days_pass(0.2)
    for person in (india, unjoined):
        assert (person.look()["claim_from"], person.attempt("claim_win").status_code) == (None, 422)
    assert india.look()["move_by"] == pakistan.look()["claim_from"] < matches.now()
    assert pakistan.look()["move_by"] is unjoined.look()["move_by"] is None
    result = pakistan.do("claim_win")["view"]["result"]
    assert (result["winner"], result["level"]) == ("Pakistan", "forfeit")
    assert any("waited 14 days for India" in line["text"] for line in india.look()["log"])


def test_a_handover_and_an_agreed_correction_each_begin_the_wait_again(pair, days_pass):
    india, pakistan = pair
    days_pass(13)
    india.do("propose", amendment=REMOVAL)
    pakistan.do("accept", "1")
    days_pass(13)
    assert pakistan.attempt("claim_win").status_code == 422
    while move(india)["view"]["prompt"]:
        pass
    days_pass(13)
    assert india.attempt("claim_win").status_code == 422
    days_pass(2)
    india.do("claim_win")


def test_a_player_who_has_waited_for_consent_gets_three_days_more_once(pair, days_pass):
    india, pakistan = pair
    for number, days in (("1", 0), ("2", 15), ("3", 2.9)):
        india.do("propose", amendment=REMOVAL)
        days_pass(days)
        assert pakistan.attempt("claim_win").status_code == 422
        pakistan.do("decline", number)
        assert pakistan.attempt("claim_win").status_code == 422
    days_pass(0.2)
    pakistan.do("claim_win")
