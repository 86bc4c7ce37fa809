import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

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
def playwright():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright
