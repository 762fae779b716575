"""A message from the page. Nothing in it is trusted, so each field is read by its type."""

import base64
import math
from collections.abc import Collection
from typing import Any

from symnlt import limits
from symnlt.errors import SymnltError

LARGEST = 10.0**limits.EXPLORE_MAGNITUDE


class Request:
    """A JSON object. A field that is missing, or is not what was asked for, raises `SymnltError`."""

    def __init__(self, fields: object) -> None:
        self._fields: dict[Any, Any] = fields if isinstance(fields, dict) else {}

    def has(self, name: str) -> bool:
        return self._fields.get(name) not in (None, "")

    def flag(self, name: str) -> bool:
        return self._fields.get(name) is True

    def text(self, name: str) -> str:
        """It is empty if it is missing."""
        value = self._fields.get(name, "")
        if not isinstance(value, str):
            raise _misfit(name, "a text")
        if len(value) > limits.EXPLORE_TEXT:
            raise SymnltError(f"the page takes at most {limits.EXPLORE_TEXT:,} characters in one field")
        return value.encode(errors="replace").decode()  # half a surrogate pair could not be sent back

    def choice(self, name: str, choices: Collection[str]) -> str:
        if (value := self.text(name)) not in choices:
            raise _misfit(name, f"one of {', '.join(choices)}")
        return value

    def whole(self, name: str, least: int, most: int) -> int:
        value = self._fields.get(name)
        if type(value) is not int or not least <= value <= most:
            raise _misfit(name, f"a whole number from {least:,} to {most:,}")
        return value

    def pair(self, name: str) -> tuple[float, float]:
        match self._fields.get(name):
            case [x, y] if all(type(v) in (int, float) and abs(v) <= LARGEST for v in (x, y)):
                return float(x), float(y)
        raise _misfit(name, f"two numbers, of size at most {LARGEST:.0e}")

    def file(self, name: str) -> bytes:
        value = self._fields.get(name)
        if not isinstance(value, str):
            raise _misfit(name, "in Base64")
        if len(value) > 4 * math.ceil(limits.EXPLORE_UPLOAD / 3):
            raise SymnltError(f"the page takes a file of at most {limits.EXPLORE_UPLOAD:,} bytes")
        try:
            return base64.b64decode(value, validate=True)
        except ValueError:
            raise _misfit(name, "in Base64") from None


def _misfit(name: str, wanted: str) -> SymnltError:
    return SymnltError(f"the {name} must be {wanted}")
