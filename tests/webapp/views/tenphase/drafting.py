"""Works on a round sheet through the app's routes, as the browser does."""

import html
import json
import re

from tests.webapp.views.tenphase.staged import cluster, stage


class Drafting:
    def __init__(self, table, number=None, fix=""):
        self.table, self.draft, self.fix = table, "{}", fix
        self.url = f"/_{table.url}/rounds/{number or table.game.current.number}"
        self.send()

    def send(self, *actions):
        fields = {"draft": self.draft, "actions": json.dumps(actions), "fix": self.fix}
        answer = self.table.client.send(f"{self.url}/draft", **fields)
        assert answer.status_code == 200, answer.json
        self.draft, self.html, self.unsaved = (answer.json[key] for key in ("draft", "html", "unsaved"))
        return self

    def do(self, do, name=None, **more):
        return self.send({"do": do, "player": name and self.table.player(name), **more})

    def row(self, name):
        return re.search(rf'<section id="row-{self.table.player(name)}".*?</section>', self.html, re.S)[0]

    def seen(self, name):
        return re.search(r'data-seen="(\w*)"', self.row(name))[1]

    def pick(self, name):
        return self.do("pick", name, seen=self.seen(name))

    def type(self, name, total):
        return self.do("total", name, digits=str(total))

    def show(self, photo, name=None):
        """A photo's id, or the cards of one."""
        known = self.table.store.photos.get(photo)
        return self.do("show", name, photo=photo if known else stage(self.table, cluster(photo)))

    def change(self, name, at, card):
        """The card at this position among those that the row offers to change."""
        ids = [json.loads(one)["id"] for one in re.findall("data-change='(.*?)'", self.row(name))]
        return self.do("card", name, id=list(dict.fromkeys(ids))[at], card=card, seen=self.seen(name))

    def press(self, label, name=None):
        """The button or heap whose text or label this is, in a player's row or anywhere."""
        controls = re.findall(
            r"<button.*?</button>|<polygon.*?/>", self.row(name) if name else self.html, re.S
        )
        control = next(one for one in controls if re.search(f'[>"]{re.escape(label)}[<"]', one))
        about = {"player": self.table.player(name), "seen": self.seen(name)} if name else {}
        return self.send(about | json.loads(re.search("data-do='(.*?)'", control)[1]))

    def text(self, name=None):
        return " ".join(
            html.unescape(re.sub("<.*?>", " ", self.row(name) if name else self.html, flags=re.S)).split()
        )

    @property
    def points(self):
        """In seat order."""
        return [int(one) if one.isdigit() else one for one in re.findall('class="points">(.*?)<', self.html)]

    def save(self, *actions, **fields):
        answer = self.table.client.send(
            f"{self.url}/save", draft=self.draft, actions=json.dumps(actions), **fields
        )
        if answer.status_code == 200:
            self.do("saved")
        return answer

    def save_whatever_is_asked(self):
        fields = {}
        while (answer := self.save(**fields)).json.get("choices"):
            fields |= answer.json["choices"][-1]["fields"]
        assert answer.status_code == 200, answer.json


def confirm(table, name, photo, *cards):
    """Save a photo as a player's hand, with its first cards corrected to these. "" removes one."""
    sheet = Drafting(table).pick(name).show(photo)
    for place, card in enumerate(cards):
        sheet.do("card", name, id=f"{photo}.{place}", card=card)
    return sheet.save()
