import pytest


@pytest.mark.browser
def test_the_menu_changes_the_language_and_stays_on_the_page(device):
    page = device("phone")
    for path, language, code in (("/history", "Deutsch", "de"), ("/rules?q=skip", "Français", "fr")):
        page.goto(path)
        page.locator("[data-open=menu]").click()
        page.locator("[data-open=settings]").click()
        page.get_by_role("button", name=language).click()
        page.wait_for_selector(f"html[lang={code}]")
        assert page.url.removesuffix("?").endswith(path)
