import os
import shutil

import pytest
from playwright.async_api import async_playwright


@pytest.fixture
async def page():
    """A phone's screen in the Chromium on PATH. A script error on it fails the test."""
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if program is None:
        if os.environ.get("CI"):
            pytest.fail("CI must have Chromium on PATH.")
        pytest.skip("There is no Chromium on PATH.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        page = await browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
        thrown = []
        page.on("pageerror", lambda error: thrown.append(error))
        yield page
        await browser.close()
    assert not thrown
