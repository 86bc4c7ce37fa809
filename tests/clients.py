import secrets

from flask.testing import FlaskClient

from webapp import join_keys


class Client(FlaskClient):
    def send(self, url, **fields):
        """Post as the browser's outbox does."""
        data = {"key": secrets.token_hex(8), **fields}
        return self.post(url, data=data, headers={"Accept": "application/json"})


def joined_client(app, host=True):
    """A host has opened the link for the computer, and a guest the one in the QR code."""
    client = Client(app, app.response_class, use_cookies=True)
    store = app.extensions["store"]
    client.get(join_keys.host_path(store) if host else f"/join/{join_keys.join_key(store)}")
    if not host:
        client.get("/help")  # The first page gives a device its secret.
    return client
