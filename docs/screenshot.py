"""Makes the picture of the live page: `python docs/screenshot.py`. It needs Playwright and Chromium."""

import runpy
from pathlib import Path

DOCS = Path(__file__).resolve().parent
browsing = runpy.run_path(str(DOCS.parent / "tests" / "explorer" / "browsing.py"))

with browsing["served"]() as url, browsing["chromium"]() as browser:
    page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page.goto(url)
    for part in (".x[data-drawn=exact]", ".z[data-axes]", ".stops i", ".eout"):
        page.wait_for_selector(part)
    page.locator(".x canvas").press("n")  # one point, shown in both spaces
    page.locator(".x canvas").blur()
    page.wait_for_timeout(300)
    page.screenshot(path=DOCS / "explore.png")
