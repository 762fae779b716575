"""Starts the page as a user does, in a tab or in JupyterLab. The benchmarks and the screenshot use it too."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 90  # seconds, which only a fault or a very busy machine uses up


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def running(command, **options):
    with subprocess.Popen([sys.executable, "-m", *map(str, command)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def served(*arguments):
    """The address that `symnlt explore` prints."""
    with running(["symnlt", "explore", "--no-browser", *arguments], stdout=subprocess.PIPE) as process:
        yield process.stdout.readline().strip()


@contextmanager
def notebook(page, *cells):
    """Opens these cells in a JupyterLab of its own, which asks nothing of the network, and runs the first."""
    import nbformat

    with tempfile.TemporaryDirectory() as folder:
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        made = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel)
        nbformat.write(made, Path(folder, "page.ipynb"))
        homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        token = secrets.token_hex()
        options = [
            *["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1", "--port=0"],
            *["--LabApp.news_url=None", "--LabApp.extension_manager=readonly", "--log-level=ERROR"],
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            f"--ServerApp.root_dir={folder}",
        ]
        environment = os.environ | {name: str(Path(folder, name)) for name in homes} | {"JUPYTER_TOKEN": token}
        settings = Path(folder, "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension")
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text(
            '{"fetchNews": "false"}'
        )  # or it asks, over the page
        with running(["jupyterlab", *options], env=environment):
            page.goto(
                f"http://127.0.0.1:{_port(Path(folder, 'JUPYTER_RUNTIME_DIR'))}/doc/tree/page.ipynb?token={token}"
            )
            run_cell(page, 0)
            yield


def _port(runtime):
    deadline = time.monotonic() + PATIENCE
    while not (texts := [text for path in runtime.glob("jpserver-*.json") if (text := path.read_text()).endswith("}")]):
        assert time.monotonic() < deadline, "JupyterLab did not start"
        time.sleep(0.1)
    return json.loads(texts[0])["port"]


def run_cell(page, place):
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'")
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {place}")
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")
