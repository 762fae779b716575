"""The live page in Chromium: how soon it is up, its frames during a drag, and how soon the exact kind follows."""

import runpy
import statistics
import time
from pathlib import Path

from benchmarks.harness import Row

browsing = runpy.run_path(str(Path(__file__).parent.parent / "tests" / "explorer" / "browsing.py"))
FRAME = 1 / 60

# Moves the last slider at every frame, and gives the milliseconds between frames.
DRAG = """async () => {
  const range = [...document.querySelectorAll(".slider input[type=range]")].at(-1);
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 126; frame++) {
    range.value = range.max * 0.9 * Math.sin(frame / 20);
    range.dispatchEvent(new Event("input"));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  range.dispatchEvent(new Event("change"));
  return gaps;
}"""

# Swings it between an ellipse and a hyperbola, and gives the milliseconds until the new kind is in the page.
SWING = """async () => {
  const range = [...document.querySelectorAll(".slider input[type=range]")].at(-1);
  const kind = document.querySelector(".kind");
  const waits = [];
  for (let swing = 0; swing < 41; swing++) {
    const [way, name] = swing % 2 ? [1, "hyperbola"] : [-1, "ellipse"];
    const start = performance.now();
    range.value = way * range.max * (0.6 + swing / 200);
    range.dispatchEvent(new Event("input"));
    while (!kind.textContent.startsWith(name)) {
      await new Promise((resolve) => new MutationObserver(resolve).observe(kind, { childList: true }));
    }
    waits.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  range.dispatchEvent(new Event("change"));
  return waits.slice(1);
}"""


def dragging(page, where):
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy():
        return next(m["value"] for m in tools.send("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration")

    def drag():
        """The mean time of a frame, and the part of it in which the page's own thread worked."""
        before, gaps = busy(), page.evaluate(DRAG)
        return statistics.mean(gaps) / 1000, (busy() - before) / len(gaps)

    page.wait_for_selector(".x[data-drawn=exact]")
    page.click("[data-word=learn]")
    page.select_option("[data-hint=count]", "2000")
    page.click("[data-word=ring]")
    page.wait_for_selector(".ein:has-text('/2000')")
    page.click(".tabs > .segments button")
    for sort, axes, shown in (("squares", 2, "a line"), ("polynomial", 3, "a surface")):
        page.select_option("select[data-hint=map]", sort)
        page.wait_for_selector(f".z[data-axes='{axes}']")
        page.wait_for_selector(".x[data-drawn=exact]")
        frame, own = min(drag() for _ in range(5))
        work = f"A frame of a drag {where}, 2,000 points, {shown} in Z"
        # The screen allows no more than 60 a second, so 58 is all that can be asked of a mean.
        yield Row(work, "60 a second", frame, FRAME, 0.97)
        yield Row("The page's CPU time for it", "60 a second", own, FRAME, 1)
    waits = page.evaluate(SWING)
    yield Row(
        f"The exact kind {where}, median",
        "budget",
        statistics.median(waits) / 1000,
        0.05,
        1 if "tab" in where else None,
    )


def rows():
    with browsing["chromium"]() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(1000 * browsing["PATIENCE"])
        starts = []
        for _ in range(3):
            start = time.perf_counter()
            with browsing["served"]() as url:
                page.goto(url)
                page.wait_for_selector(".x[data-drawn=exact]")
                starts.append(time.perf_counter() - start)
        yield Row("From the command to the first exact picture", "budget", min(starts), 2, 1)
        with browsing["served"]() as url:
            page.goto(url)
            yield from dragging(page, "in a tab")
        with browsing["notebook"](page, "import symnlt\nsymnlt.explore()"):
            yield from dragging(page, "in JupyterLab")
