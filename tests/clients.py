import re
import secrets

from flask.testing import FlaskClient

from webapp import access


def claims_for(store, game_id):
    return f"games.{game_id}.{store.identities.uid('games', game_id)}"


class Client(FlaskClient):
    def send(self, url, **fields):
        """Post as the browser's outbox does."""
        data = {"key": secrets.token_hex(8), **fields}
        if "claims" not in data and (game := re.match(r"/_/(?:games|num-stop)/(\d{1,18})/", url)):
            data["claims"] = claims_for(self.application.extensions["store"], int(game[1]))
        return self.post(url, data=data, headers={"Accept": "application/json"})


def joined_client(app, host=True):
    """A host has opened the link for the computer, and a guest the one in the QR code."""
    client = Client(app, app.response_class, use_cookies=True)
    store = app.extensions["store"]
    client.get(access.host_path(store) if host else f"/join/{access.join_key(store)}")
    if not host:
        client.get("/help")  # The first page gives a device its secret.
    return client
