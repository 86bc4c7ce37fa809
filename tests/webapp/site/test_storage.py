"""A device that is full, or whose browser clears the storage. Stand-ins refuse as a full disk does."""

import pytest
from playwright.sync_api import expect

from scripts.site_visit import hosting, wait_for_reader
from tests.pictures import picture_of
from tests.webapp.filling import add_game
from tests.webapp.site.tablet import Tablet
from webapp.services.backups import pack, restore

pytestmark = pytest.mark.browser

REFUSE = """([kind, method, name]) => {
    const { prototype } = self[kind];
    const original = prototype[method];
    self.makeRoom = () => void (prototype[method] = original);
    prototype[method] = () => { throw new DOMException("no space left on device", name); };
}"""
NO_ROOM_FOR_THE_READER = """
    const { put } = Cache.prototype;
    Cache.prototype.put = async function (url, response) {
        if (`${url}`.includes("/reader/")) throw new DOMException("", "QuotaExceededError");
        return put.call(this, url, response);
    };"""


def backup_from_the_alarm(tablet, store):
    with tablet.tab.expect_download() as download:
        tablet.tab.get_by_role("alert").get_by_role("button", name="Download a backup").tap()
    with download.value.path().open("rb") as file:
        restore(store, file)
    return [player.total for player in store.games.get(1).game.players], store.photos.usage()[0]


@pytest.fixture
def tablet(launch, site):
    """Offline, after one round with a photo."""
    with hosting(site) as url:
        tablet = Tablet(launch(), url)
        wait_for_reader(tablet.tab)
    tablet.new_game("Phase 10", "Anna", "Ben")
    tablet.out("Anna")
    tablet.asks_for("Ben")
    tablet.choose("Photo", picture_of("R7 W"))
    tablet.has_points(0, 30)
    tablet.tap("Save round")
    tablet.has_totals(0, 30)
    return tablet


def test_a_full_device_stays_open_refuses_honestly_and_opens_again(tablet, launch, store):
    tablet.out("Ben")
    tablet.total("Anna", 15)
    tablet.has_points(15, 0)
    tablet.worker("python").evaluate(REFUSE, ["IDBDatabase", "transaction", "UnknownError"])
    tablet.tap("Save round")
    tablet.shows("That was not saved: this device is full.")
    expect(tablet.page.get_by_text("Your entry is kept")).to_be_hidden()
    tablet.tap("OK")
    assert backup_from_the_alarm(tablet, store) == ([0, 30], 1)
    tablet.worker("python").evaluate("makeRoom()")
    tablet.tap("Save round")
    tablet.has_totals(15, 30)
    expect(tablet.tab.locator("#alarm")).to_be_hidden()

    tablet.settings("Saved photos")
    tablet.worker("python").evaluate(REFUSE, ["IDBObjectStore", "put", "QuotaExceededError"])
    tablet.tap("Delete all photos")
    tablet.tap("Yes")
    tablet.shows("That was not saved")
    tablet.tab.context.close()

    tab = launch()
    origin = "/".join(tablet.url.split("/")[:3])
    tab.context.new_cdp_session(tab).send(
        "Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1}
    )
    tablet = Tablet(tab, tablet.url)
    tablet.page.goto(f"{tablet.url}app/games/1/board")
    tablet.has_totals(15, 30)
    expect(tab.locator("#alarm")).to_contain_text("This device is full")
    assert backup_from_the_alarm(tablet, store) == ([15, 30], 1)
    assert store.photos.jpeg(*store.photos.confirmed())
    tab.get_by_role("button", name="Delete photos").tap()
    tablet.shows("Delete all photos")


def test_games_that_the_browser_clears_are_written_back_and_offered_as_a_backup(tablet, site, store):
    origin = "/".join(tablet.url.split("/")[:3])
    browser = tablet.tab.context.new_cdp_session(tablet.tab)
    browser.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    expect(tablet.tab.locator("#alarm")).to_contain_text("has cleared this app’s storage")
    assert backup_from_the_alarm(tablet, store) == ([0, 30], 1)
    with hosting(site, int(origin.rpartition(":")[2])):
        tablet.reload()
        tablet.has_totals(0, 30)


def test_no_room_for_the_reader_is_said_and_a_cancelled_download_is_no_backup(launch, site, store):
    tab = launch()
    tab.add_init_script(NO_ROOM_FOR_THE_READER)
    with hosting(site) as url:
        tablet = Tablet(tab, url)
        tablet.shows("no room for the card reader")
    expect(tablet.page.get_by_text("still loading")).to_be_hidden()
    tablet.page.goto(f"{url}app/check")
    tablet.choose("Choose a picture", picture_of("R7 W"))
    expect(tablet.page.locator("#ask")).to_contain_text("no room for the card reader")

    add_game(store, "tie-replayed.csv", phases=2)
    tablet.page.goto(f"{url}app/data")
    tablet.choose("Backup to add", b"".join(pack(store)))
    tablet.tap("Add games")
    tablet.shows("1 game was added")
    tablet.menu("All games")
    tablet.download("Download a backup", is_saved="Cancel")
    tablet.page.goto(f"{url}app/home")
    tablet.shows("1 finished game is in no backup")
    tablet.download("Download a backup")
    expect(tablet.page.get_by_text("in no backup")).to_have_count(0)
