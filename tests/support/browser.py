"""Headless Chromium for tests of pages. Import `chromium`, and `page` or `phone`, to use it.

The tests skip where there is no browser, unless HFPLAN_REQUIRE_BROWSER is set.
"""

import os
import shutil

import pytest

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FLAGS = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync")


def _do_without(reason):
    if os.environ.get("HFPLAN_REQUIRE_BROWSER"):
        pytest.fail(f"{reason}, and HFPLAN_REQUIRE_BROWSER is set")
    pytest.skip(reason)


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        _do_without("needs Chromium on the PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _do_without("needs the playwright package")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A tab, for `page.goto(path.as_uri())`. A script error or a use of the network fails."""
    yield from _tab(chromium, viewport={"width": 1280, "height": 800})


@pytest.fixture
def phone(chromium):
    """As `page`, on the screen of a phone."""
    yield from _tab(chromium, viewport={"width": 390, "height": 720}, is_mobile=True)


def _tab(chromium, **screen):
    context = chromium.new_context(has_touch=True, **screen)
    faults = []

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    context.route(lambda url: not url.startswith("file:"), refuse)
    tab = context.new_page()
    tab.set_default_timeout(15_000)
    tab.on("pageerror", lambda error: faults.append(str(error)))
    yield tab
    context.close()
    assert not faults
