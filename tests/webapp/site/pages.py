"""Every page of the app, from its routes: so a new one is tried in the site too."""

from tests.webapp.filling import TABLE

_NEEDS_A_COMPUTER = ("access.", "camera.", "home.join_screen")
_ARGUMENTS = {
    "number": 1,
    "player": 2,
    "player_id": 2,
    "ruling_id": "stock-empty",
    "ticket": "0" * 24,
    "uid": TABLE,
}


def pages_of(app, num_stop, ten_phase):
    """The numbers are those of the games from `add_everything`."""
    for rule in app.url_map.iter_rules():
        is_page = "GET" in rule.methods and not rule.rule.startswith("/_/")
        if is_page and not rule.endpoint.startswith(_NEEDS_A_COMPUTER):
            values = {**_ARGUMENTS, "game_id": num_stop if rule.endpoint.startswith("numstop") else ten_phase}
            yield rule.build({name: values[name] for name in rule.arguments})[1]
