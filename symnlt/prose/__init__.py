"""The catalogues of prose, one folder a language and one file a topic.

In an entry, `{name}` is a value, `{w}` is w̃ with the chosen accent, `$Q$` is mathematics that is spelt alike in text
and LaTeX, and `$d̃||\\tilde{d}$` gives the two spellings.
"""

import tomllib
from functools import cache
from pathlib import Path

from symnlt.errors import SymnltError

LANGUAGES = ("en", "zh")


def check_language(lang: str) -> None:
    if lang not in LANGUAGES:
        raise SymnltError(f"the language is one of {', '.join(LANGUAGES)}, not {lang!r}")


@cache
def catalogue(lang: str, topic: str) -> dict[str, str]:
    check_language(lang)
    return tomllib.loads((Path(__file__).parent / lang / f"{topic}.toml").read_text(encoding="utf-8"))
