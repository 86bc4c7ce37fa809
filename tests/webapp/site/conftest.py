import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from scripts import site_visit
from tests.browsing import driver
from webapp.site.builder import build
from webapp.site.parts import default_cache


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    build(folder, default_cache(), None, print)
    return folder


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built, tmp_path / "host" / "our games")


@pytest.fixture
def launch(tmp_path):
    """Starts Chromium, each time on the same profile, and gives its tab."""
    tabs = []

    def launch_one(*flags, **options):
        tabs.append(site_visit.launch(driver(), tmp_path / "profile", *flags, **options))
        return tabs[-1]

    expect.set_options(timeout=60_000)
    yield launch_one
    for tab in tabs:
        with suppress(Error):  # It may have been killed.
            tab.context.close()
