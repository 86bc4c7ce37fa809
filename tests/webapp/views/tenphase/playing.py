"""Plays ten-phase games through the app's own routes."""


def start(client, *names, **rules):
    answer = client.send("/_/games", name=list(names), picked="\n".join(names), **rules)
    assert answer.status_code == 200, answer.json
    return int(answer.json["next"].split("/")[2])


class Table:
    def __init__(self, client, *names, **rules):
        self.client = client
        self.store = client.application.extensions["store"]
        self.id = start(client, *names, **rules)
        self.url = f"/games/{self.id}"

    @property
    def game(self):
        return self.store.games.get(self.id).game

    @property
    def totals(self):
        return {player.name: (player.total, player.completed) for player in self.game.players}

    def player(self, name):
        return self.store.players.find(name)

    def hand_url(self, name, number=None):
        return f"{self.url}/rounds/{number or self.game.current.number}/players/{self.player(name)}"

    def enter(self, name, held, number=None, **fields):
        """`held` is "out", cards, or a total. `laid`, `seen`, `override` and `alone` are this player's."""
        own = ("laid", "seen", "override", "alone")
        fields = {f"{key}-{self.player(name)}" if key in own else key: value for key, value in fields.items()}
        fields["points" if isinstance(held, int) else "cards"] = held
        return self.client.send(f"/_{self.hand_url(name, number)}/hand", **fields)

    def play(self, **hands):
        for name, held in hands.items():
            answer = self.enter(name, held)
            assert answer.status_code == 200, answer.json

    def undo(self):
        return self.client.send(f"/_{self.url}/undo", last=self.store.games.get(self.id).last)

    def page(self, path="/board"):
        answer = self.client.get(self.url + path)
        assert answer.status_code == 200
        return answer.text
