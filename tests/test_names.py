"""A reader who has seen a name once knows what it means everywhere."""

import ast
from collections import defaultdict
from pathlib import Path

import symnlt

ROOT = Path(symnlt.__file__).parent
MODULES = [path for path in sorted(ROOT.rglob("*.py")) if not path.stem.startswith("_")]


def clashes(named):
    places = defaultdict(list)
    for name, path in named:
        places[name.removesuffix("s")].append(f"{path.relative_to(ROOT)}: {name}")
    return [found for found in places.values() if len(found) > 1]


def test_no_two_modules_share_a_name():
    assert clashes((path.stem, path) for path in MODULES if path.parent.name != "cli") == []


def test_no_two_classes_share_a_name():
    definitions = ((node, path) for path in MODULES for node in ast.parse(path.read_text(encoding="utf-8")).body)
    classes = ((node.name, path) for node, path in definitions if isinstance(node, ast.ClassDef))
    assert clashes((name, path) for name, path in classes if not name.startswith("_")) == []
