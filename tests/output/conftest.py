import os
import shutil

import pytest

import sqlmine


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = os.environ.get("SQLMINE_TEST_CHROMIUM") or shutil.which("chromium")
    assert program, "these tests need Chromium: put it on PATH, or set SQLMINE_TEST_CHROMIUM"
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as chromium:
        yield chromium


@pytest.fixture
def opened(browser):
    """Opens a result's report, and fails the test if the page asks for anything or logs an error."""
    pages, faults = [], []

    def show(result, device=None, **options):
        if device or not pages:
            pages.append(page := browser.new_page(offline=True, **device or {}))
            page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("pageerror", lambda error: faults.append(error))
        pages[-1].goto(sqlmine.report(result, "page.html", **options).absolute().as_uri())
        return pages[-1]

    yield show
    for page in pages:
        page.close()
    assert faults == []
