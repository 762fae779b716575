"""Makes the picture of the live page: `python docs/screenshot.py`. It needs Playwright and Chromium."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

command = [sys.executable, "-m", "symnlt", "explore", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
    try:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(server.stdout.readline().strip())
        page.wait_for_selector(".x[data-drawn=exact]")
        page.wait_for_selector(".stops i")
        page.wait_for_selector(".eout:visible")
        page.focus(".x canvas")
        page.keyboard.press("n")  # one point, shown in both spaces
        page.locator(".x canvas").blur()
        page.wait_for_timeout(300)
        page.screenshot(path=Path(__file__).with_name("explore.png"))
    finally:
        server.terminate()
