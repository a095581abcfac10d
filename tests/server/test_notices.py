import re
import time
from dataclasses import replace

import pytest
from sqlalchemy import select, update

import wartable
from tests.server.harness import PATIENCE, action, choices, frame, skirmish, until
from tests.server.mocks import HookHost, MailServer
from tests.server.people import REMOVAL, Person, create, seat
from wartable.server import couriers, notices, outbox, patience
from wartable.server.layout import outbox as rows
from wartable.server.limits import DAY, TooMany
from wartable.server.refusals import Refused, StoreFault
from wartable.server.settings import Notices, Settings

PUBLIC = "https://games.test"
ANN = "ann@players.test"
NEVER = 10**6


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(notices, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(couriers, "STEP_SECONDS", PATIENCE)
    monkeypatch.setattr(couriers, "SEND_SECONDS", PATIENCE)


@pytest.fixture
def host():
    with HookHost() as host:
        yield host


@pytest.fixture
def mailer():
    with MailServer() as mailer:
        yield mailer


def hosted(host=None, mailer=None, delay=0):
    return Settings(
        True, PUBLIC, notices=Notices(mailer and mailer.settings, (host.origin,) if host else (), delay, NEVER)
    )


class Pair:
    """Two people in a game. `waiter` is the one who is not asked first."""

    def __init__(self, server):
        links = create(server, name="@everyone <b>")
        people = Person(server, links["seat"]), Person(server, links["invitation"]).link("seat")
        self.id, self.people = people[0].id, {person.look()["view"]["side"]: person for person in people}
        self.asked = people[0].listed()["summary"]["waiting_on"]
        [self.waiter] = self.people.keys() - {self.asked}

    def address(self, address, code=""):
        return self.people[self.waiter].request("PUT", "/address", json={"address": address, "code": code})

    def hand_over(self):
        """Whoever is asked plays until the other is."""
        person = self.people[self.asked]
        shown = person.look()
        while shown["view"]["waiting_on"] == self.asked:
            choices = shown["view"]["prompt"]["choices"]
            answer = next((each for each in choices if each.get("ends_phase")), choices[0])["id"]
            shown = person.call("POST", "/actions", json=action(shown, answer))
        self.asked = shown["view"]["waiting_on"]


def called(server, host):
    pair = Pair(server)
    assert pair.address(f"{host.origin}/private-path").is_success
    pair.hand_over()
    return pair


def waiting(server):
    with server.store.transaction() as connection:
        return connection.execute(select(rows)).all()


def emptied(server):
    until(lambda: not waiting(server))


def age(server, seconds):
    with server.store.transaction(writes=True) as connection:
        connection.execute(update(rows).values(created=rows.c.created - seconds, due=rows.c.due - seconds))


def test_each_handover_makes_one_notice_whichever_server_sends_it(launch, host):
    first, *_ = (launch(settings=hosted(host)) for _ in range(2))
    pair = called(first, host)
    for _ in range(2):
        emptied(first)
        pair.hand_over()
        pair.hand_over()
    emptied(first)
    assert len(host.calls) == len({call["key"] for call in host.calls}) == 3
    call, url = host.calls[0], f"{PUBLIC}/#/game/{pair.id}"
    assert (call["side"], call["name"], call["url"]) == (pair.waiter, "@everyone <b>", url)
    assert call["text"] == call["content"] == f"{call['title']} is waiting for you, as {pair.waiter}: {url}"
    assert not any(person.token[len(pair.id) :] in str(host.calls) for person in pair.people.values())


def test_an_idle_tab_gets_one_notice_for_a_question_or_a_proposal_and_none_for_anything_else(launch, host):
    settings = hosted(host)
    server = launch(settings=replace(settings, notices=replace(settings.notices, open_tab_seconds=0.1)))
    people = seat(server, skirmish())
    india, pakistan = people["India"], people["Pakistan"]
    pakistan.call("PUT", "/address", json={"address": host.origin})

    def notices_so_far():
        emptied(server)
        return len(host.calls)

    with pakistan.live() as tab:
        frame(tab)
        india.do("say", "Here I come")
        assert notices_so_far() == 0
        india.do("propose", amendment=REMOVAL)
        assert notices_so_far() == 1
        pakistan.do("decline", "1")
        while (shown := india.look())["view"]["prompt"]:
            assert india.send(last := action(shown, choices(shown)[0])).is_success
        assert notices_so_far() == 2
        assert india.send(last).is_success
        india.do("say", "Well?")
        pakistan.link("spectator")
        assert notices_so_far() == 2
        pakistan.do("order", order={"topic": "support", "choice": "staff"})
        india.do("answer", choices(india.look())[0])
        assert sum("your standing order" in line["text"] for line in pakistan.look()["log"]) == 2
        assert notices_so_far() == 2


def test_the_end_is_told_once_to_whoever_did_not_bring_it_about(launch, host, monkeypatch):
    monkeypatch.setattr(patience, "PATIENCE_DAYS", 0)
    server = launch(settings=hosted(host, delay=NEVER))

    def ended(side, do, game=None, answer=""):
        people = seat(server, game or skirmish())
        for each in ("India", "Pakistan"):
            people[each].call("PUT", "/address", json={"address": host.origin})
        if do == "resign":
            people["India"].do("propose", amendment=REMOVAL)  # whose notice is then void
        assert people[side].do(do, answer)["view"]["result"]
        people[side].do("say", "Good game")
        return people

    def told(people):
        return [row.side for row in waiting(server) if row.game == people[""].id]

    game, player = skirmish(), wartable.bot("random", 1)
    while not game.over:
        before, answer = game.clone(), player.choose(game).id
        game.apply(answer)
    mover = before.decision.side
    assert told(ended(mover, "answer", before, answer)) == [side for side in game.title.sides if side != mover]
    claimed, resigned = (ended("Pakistan", do) for do in ("claim_win", "resign"))
    claimed["Pakistan"].call("DELETE")
    assert told(claimed) == told(resigned) == ["India"]
    resigned["India"].call("PUT", "/address", json={"address": ""})
    assert told(resigned) == []
    age(server, NEVER)
    emptied(server)
    assert [(call["over"], call["text"].split(": http")[0][-26:]) for call in host.calls][1:] == [
        (True, " is over. You played India")
    ]
    last = couriers.call("n1", server.store.summaries(1)[0], "India", PUBLIC)
    assert couriers.call_letter(last)[0].startswith("Game over: ")


def test_a_notice_is_claimed_once_and_again_only_if_its_sender_dies(launch, host):
    server = launch(settings=hosted(host, delay=NEVER))
    called(server, host)
    box, now = outbox.Outbox(server.store, Notices(delay_seconds=0)), time.time()
    [notice] = box.ready(now, set())
    assert [bool(box.claim(notice, now + 300)) for _ in range(2)] == [True, False]
    assert box.ready(now + 299, set()) == []
    assert [(each.id, each.attempts) for each in box.ready(now + 300, set())] == [(notice.id, 1)]


def test_a_notice_outlasts_a_restart_and_one_on_its_way_is_not_repeated(launch, host):
    first = launch(settings=hosted(host, delay=NEVER))
    called(first, host)
    first.stop()
    host.open.clear()
    second = launch(settings=hosted(host))
    until(lambda: host.calls)
    second._server.should_exit = True
    second._thread.join(0.4)
    assert second._thread.is_alive()
    host.open.set()
    second.stop()
    assert (len(host.calls), waiting(second)) == (1, [])


def test_a_notice_is_not_repeated_because_the_database_was_down(launch, host, monkeypatch):
    faults, settle = [StoreFault("down")] * 2, outbox.Outbox.settle

    def unsteady(*arguments):
        if faults:
            raise faults.pop()
        settle(*arguments)

    monkeypatch.setattr(outbox.Outbox, "settle", unsteady)
    server = launch(settings=hosted(host))
    called(server, host)
    emptied(server)
    assert (len(host.calls), faults) == (1, [])


def test_an_open_tab_delays_a_notice_on_every_server_and_never_cancels_it(launch, host):
    server = launch(settings=hosted(host, delay=1000))
    launch(settings=hosted(host, delay=1000))
    pair = called(server, host)
    with pair.people[pair.waiter].live() as tab:
        frame(tab)
        until(lambda: waiting(server)[0].due > time.time())
        age(server, 2000)
        assert outbox.Outbox(server.store, Notices()).ready(time.time(), set()) == host.calls == []
        age(server, NEVER)
        emptied(server)
    assert len(host.calls) == 1


@pytest.mark.parametrize("meanwhile", [Pair.hand_over, lambda pair: pair.address("")])
def test_a_notice_is_dropped_once_the_player_moves_or_declines(launch, host, meanwhile):
    server = launch(settings=hosted(host, delay=NEVER))
    pair = called(server, host)
    assert len(waiting(server)) == 1
    meanwhile(pair)
    assert waiting(server) == host.calls == []


@pytest.mark.parametrize(("statuses", "calls", "given_up"), [([503] * 2, 3, 0), ([503] * 9, 5, 1), ([404], 1, 1)])
def test_a_notice_is_tried_a_few_times(launch, host, monkeypatch, caplog, statuses, calls, given_up):
    monkeypatch.setattr(notices, "RETRY_SECONDS", (0,) * len(notices.RETRY_SECONDS))
    host.statuses = statuses.copy()
    server = launch(settings=hosted(host))
    called(server, host)
    emptied(server)
    assert [call["key"] for call in host.calls] == [host.calls[0]["id"]] * calls
    assert caplog.text.count("is given up") == given_up
    assert "private-path" not in caplog.text


def test_a_slow_host_delays_no_other(launch, host):
    with HookHost() as slow:
        slow.open.clear()
        both = Notices(None, (slow.origin, host.origin), 0)
        server = launch(settings=replace(hosted(), notices=both))
        for each in [slow] * notices.SENDERS + [host]:
            called(server, each)
        until(lambda: host.calls and slow.calls)
        assert len(slow.calls) == 1
        slow.open.set()
        emptied(server)


def test_a_host_that_is_no_longer_allowed_is_not_called(launch, host):
    first = launch(settings=hosted(host, delay=NEVER))
    called(first, host)
    first.stop()
    with HookHost() as other:
        emptied(launch(settings=hosted(other)))
    assert host.calls == other.calls == []


def test_only_an_allowed_address_is_admitted(server):
    def check(address, **allowed):
        notices.Post(server.store, Settings(notices=Notices(**allowed)))._check(address)

    hooks = {"webhook_hosts": ("https://hooks.test",)}
    check("https://HOOKS.test:443/a/b?c=d", **hooks)
    for host in (
        "http://hooks.test",
        "https://hooks.test:444",
        "https://hooks.test.other.test",
        "https://a.hooks.test",
    ):
        with pytest.raises(Refused, match=r"calls webhooks only on https://hooks\.test$"):
            check(f"{host}/", **hooks)
    ends = ["@other.test/", ":443@other.test/", "\\@other.test/", "#@other.test/", "/ x", "/\r\nHost: x", "/\n", ":0"]
    mail = [f"{ANN},b@players.test", f"{ANN}\r\nBcc: b@players.test", f"A <{ANN}>", f"b%other.test{ANN}", "root"]
    for address in [*(f"https://hooks.test{end}" for end in ends), *mail, "file:///x", "https://hoo\u212as.test/"]:
        with pytest.raises(Refused, match="That is not an address"):
            check(address, **hooks)
    for address, allowed, reason in [
        (ANN, {}, "sends no notices"),
        (ANN, hooks, "sends no mail"),
        ("https://hooks.test/" + "x" * 500, hooks, "at most 500 characters"),
    ]:
        with pytest.raises(Refused, match=reason):
            check(address, **allowed)


def test_mail_goes_only_to_an_address_that_has_answered(launch, mailer):
    server = launch(settings=hosted(mailer=mailer))
    pair = Pair(server)
    mailer.replies.append("451 Later")
    assert "could not be mailed" in pair.address(ANN).json()["reason"]
    assert pair.address(ANN).json() == {"code_mailed": True}
    [(_, letter)] = mailer.letters
    assert "everyone" not in str(letter)
    [code] = re.findall(r"game: (\w+)", letter.get_content())
    again = pair.address("Ann+again@players.test")
    assert (again.status_code, 0 < int(again.headers["retry-after"]) <= 600) == (429, True)
    for address, typed in [(ANN, "WRONG"), ("bob@players.test", code), ("ann+b@players.test", code)]:
        assert "not the code" in pair.address(address, typed).json()["reason"]
    pair.hand_over()
    pair.hand_over()
    assert (waiting(server), len(mailer.letters)) == ([], 1)

    assert pair.address(ANN, f" {code.lower()}").json() == {"code_mailed": False}
    pair.hand_over()
    emptied(server)
    [(recipients, letter)] = mailer.letters[1:]
    assert (recipients, letter["Subject"][:26]) == ([ANN], 'Your move: "@everyone <b>"')
    assert f"{PUBLIC}/#/game/{pair.id}" in letter.get_content().splitlines()


def test_codes_are_rationed_by_client_by_address_and_in_all(launch, mailer, monkeypatch):
    monkeypatch.setattr(notices, "CODES_PER_CLIENT", 2)
    monkeypatch.setattr(outbox, "CODES_IN_A_DAY", 3)
    server = launch(settings=hosted(mailer=mailer))
    pair, box, now = Pair(server), outbox.Outbox(server.store, Notices()), time.time()
    assert [pair.address(f"{name}@players.test").status_code for name in "abc"] == [200, 200, 429]
    code = box.code_for(ANN, now)
    with pytest.raises(TooMany, match="as many codes as it may"):
        box.code_for("bob@players.test", now)
    assert box.code_for(ANN, now + 2 * DAY) == box.code_for(ANN, now + 4 * DAY) == code
    with pytest.raises(TooMany, match="already been sent"):
        box.code_for(ANN, now + 33 * DAY)
