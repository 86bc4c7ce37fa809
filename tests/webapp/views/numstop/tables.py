"""A Num Stop table, driven through the routes that its pages use."""

import html
import re

from scorer.numstop.kind import NUM_STOP
from tests.scorer.numstop.playing import entries_of


class Table:
    """Ana, Ben and Cai are players 1, 2 and 3 of a fresh store, as `entries_of` expects."""

    def __init__(self, client, store, names=("Ana", "Ben", "Cai"), **options):
        self.client, self.store = client, store
        self.url = client.send(
            "/_/num-stop", name=list(names), **{"rounds": 2, "picked": "\n".join(names), **options}
        ).json["next"]
        self.id = int(self.url.rsplit("/", 1)[1])

    @property
    def stored(self):
        return self.store.games.get(self.id)

    @property
    def position(self):
        return NUM_STOP.replay_stored(self.stored.setup, self.stored.entries).position

    @property
    def totals(self):
        return [seat.total for seat in self.position.seats]

    def seen(self):
        """The hidden fields of a table screen that is opened now."""
        return hidden_fields(self.client.get(self.url).text)

    def send(self, route, **fields):
        return self.client.send(f"/_{self.url}/{route}", **fields)

    def rematch(self):
        return self.client.send(f"/_/games/{self.url.rpartition('/')[2]}/rematch")

    def attempt(self, text, seen=None, **fields):
        (entry,) = entries_of(text)
        move = NUM_STOP.dump_entry(entry)
        route = "end-round" if move["type"] == "end-round" else "move"
        return self.send(route, **{**(seen or self.seen()), **move, **fields})

    def play(self, text):
        player = ""
        for word in text.replace(",", " ").split():
            if word in ("Ana", "Ben", "Cai"):
                player = word
            else:
                answer = self.attempt(f"{player} {word}")
                assert answer.status_code == 200, answer.json
        return self

    def correct(self, index, **fields):
        page = self.client.get(f"/_{self.url}/turns/{index}").text
        return self.send(f"turns/{index}", **{**hidden_fields(page), "step": index, **fields})

    def undo(self):
        return self.client.send(f"/_/games/{self.id}/undo", last=self.stored.last)

    def text(self, page="", language="en"):
        answer = self.client.get(self.url + page, headers={"Accept-Language": language})
        assert answer.status_code == 200
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


def hidden_fields(page):
    context = page.split('id="ns-context"')[1].split("</form>")[0]
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', context))
