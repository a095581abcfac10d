"""A stored game, and beside it the same game in the engine, which is given only the moves that were confirmed."""

import uuid
from random import Random

import wartable
from tests.server.people import Person
from wartable.engine import saves
from wartable.server import links
from wartable.server.lobby import Creator
from wartable.server.matches import Match
from wartable.server.messages import NewLink


class Mirror:
    def __init__(self, store, title="showdown", seed=1, game=None):
        self.game = game or wartable.new_game(title, seed=seed)
        match, self.tokens = seated(self.game.clone())
        store.add(match)
        self.id, self._random = match.summary.id, Random(seed)

    def person(self, server, side=None):
        return Person(server, self.tokens[side or self.game.decision.side])

    def move(self, answer=None, do="answer"):
        side = self.game.decision.side
        answer = self._random.choice(self.game.decision.options).id if answer is None else answer
        return {"id": uuid.uuid4().hex, "seat": side, "revision": self.game.revisions[side], "do": do, "answer": answer}

    def send(self, server, move):
        return self.person(server, move["seat"]).send(move, since=2**30)

    def play(self, server, move=None):
        move = move or self.move()
        reply = self.send(server, move)
        assert reply.status_code == 200, reply.text
        self.game.apply(move["answer"])

    def is_in(self, store):
        """Every act, roll and revision is the same."""
        return same(store.load(self.id).game, self.game)


def same(one, other):
    return saves.encode(one.record()) == saves.encode(other.record())


def seated(game):
    """A match in which two people have taken their seats, and their tokens by side."""
    first, second = game.title.sides
    match, dealt = Creator(hosted=True).seated(Match.begin(game, {first: "human", second: "human"}, ""))
    taking = NewLink("a request to take the seat", "seat")
    match = links.renewed(match, dealt.invitation, taking)
    return match, {first: dealt.seat, second: match.company.successor(dealt.invitation, taking.id)}
