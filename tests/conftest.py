"""Fixtures for the web app. They import late, so that other tests load neither Flask nor Playwright."""

import os

import pytest

# PyTorch's threads spin while they wait for each other, and the other core is busy with other tests.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collection_modifyitems(items):
    """One worker starts on the long stories in browsers. The other comes to help when the rest is done."""
    items.sort(key=lambda item: not item.get_closest_marker("browser"))


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def app(data):
    from webapp.app import close_app, create_app

    app = create_app(data)
    app.testing = True
    yield app
    close_app(app)


@pytest.fixture
def client(app):
    from tests.clients import joined_client

    return joined_client(app)


@pytest.fixture
def store(data):
    from webapp.store import open_store

    with open_store(data) as store:
        yield store


@pytest.fixture
def server(data):
    from tests.browsing import running

    with running(data) as server:
        yield server


@pytest.fixture
def browser():
    """One for each test: closing a browser has a time limit, while closing only its context can hang."""
    from playwright.sync_api import expect

    from tests.browsing import chromium

    expect.set_options(timeout=20_000)
    with chromium() as browser:
        yield browser


@pytest.fixture
def device(browser, server):
    from tests.browsing import open_device

    pages = []

    def open_one(*args, **options):
        pages.append(open_device(browser, server, *args, **options))
        return pages[-1]

    yield open_one
    assert [fault for page in pages for fault in page.faults] == []
