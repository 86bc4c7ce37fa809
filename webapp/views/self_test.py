"""The app's half of “Does it work here?”. The device tries the rest: see `static/self-test.js`."""

import platform
import secrets

from flask import Blueprint, current_app, jsonify, render_template, request
from flask_babel import gettext as _
from werkzeug import Response

from vision import PhotoError, ReaderUnavailableError
from vision.photo import Photo
from webapp.context import reader, store
from webapp.views.answers import Refusal, done, no_reader_text

blueprint = Blueprint("self_test", __name__)

_SAMPLE_HAND = ["B12", "R7", "R7", "W"]
"""What `static/sample-hand.jpg` shows."""


@blueprint.get("/self-test")
def page() -> str:
    system = f"Python {platform.python_version()} on {platform.system()}"
    return render_template("self_test.html", about=f"Phase 10 Companion, {system}")


@blueprint.post("/_/self-test/storage")
def storage() -> Response:
    store().settings.set("self-test", secrets.token_hex(4))
    return done()


@blueprint.post("/_/self-test/reader")
def read_sample() -> Response:
    """The body is the sample hand, which takes a photo's way but is not kept."""
    sample = request.get_data()
    try:
        reading = reader().run(lambda one: one.read(Photo(sample)))
    except PhotoError as error:
        raise Refusal(_("That file is not a picture."), details=[error.code], status=422) from error
    except ReaderUnavailableError as error:
        # Only a browser's own words: the computer's would name its folders to a guest.
        cause = str(error.__cause__ or error) if current_app.config["ALONE"] else error.code
        raise Refusal(no_reader_text(), details=[cause], status=503) from error
    cards = sorted(str(seen.card) for seen in reading.cards)
    return jsonify(cards=" ".join(cards), right=cards == _SAMPLE_HAND)
