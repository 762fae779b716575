import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest


def beside(name):
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name(name))))


@pytest.fixture(scope="session")
def talking():
    return beside("talking.py")


@pytest.fixture(scope="session")
def browsing():
    return beside("browsing.py")


@pytest.fixture
def desk(talking):
    """The page as it opens, with no browser."""
    return talking.Desk()
