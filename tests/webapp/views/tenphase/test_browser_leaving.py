"""When a page that follows a game leaves by itself, and when it waits for the answer to its own write."""

import pytest

pytestmark = pytest.mark.browser

NOTE_DEPARTURES = """() => {
    window.departures = [];
    navigation.addEventListener("navigate", (event) => {
        departures.push(new URL(event.destination.url).pathname);
        event.preventDefault();
    });
}"""
HOLD_BACK_ANSWERS = """() => {
    const send = fetch;
    window.answered = new Promise((arrived) => {
        window.fetch = async (url, options) => {
            const answer = await send(url, options);
            if (options.method !== "POST") return answer;
            arrived();
            await new Promise((release) => (window.release = release));
            return answer;
        };
    });
}"""
REFRESH = """async () => {
    const live = await import(new URL("live.js", document.querySelector("script[src*='page.js']").src));
    await live.refresh();
}"""


def open_with_time_stopped(page, url):
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto(url)
    page.evaluate(NOTE_DEPARTURES)


def test_whoever_deletes_a_game_is_led_on_even_if_their_page_misses_it_first(screen, served_table):
    table = served_table("Anna", "Ben")
    tablet = screen()
    page = tablet.page
    open_with_time_stopped(page, f"{table.url}/sheet")
    page.evaluate(HOLD_BACK_ANSWERS)
    tablet.tap("Delete game")
    tablet.tap("Yes")
    page.evaluate("answered")
    page.evaluate(REFRESH)
    assert page.evaluate("departures") == []
    page.evaluate("new Promise((left) => { navigation.onnavigate = () => left(); release(); })")
    page.evaluate(REFRESH)
    assert page.evaluate("departures") == ["/history"]


def test_a_phone_that_must_join_again_reloads_although_its_entry_waits(screen, served_table):
    table = served_table("Anna", "Ben")
    phone = screen("phone")
    open_with_time_stopped(phone.page, f"{table.url}/board")
    phone.page.context.clear_cookies()
    phone.tap("Out: Anna")
    phone.page.locator("#waiting").wait_for()
    phone.page.evaluate(REFRESH)
    assert phone.page.evaluate("departures") == [f"{table.url}/board"]
