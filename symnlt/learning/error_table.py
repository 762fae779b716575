"""What a selection and a simulation share. It loads no solver, so a figure can ask whether it was given one."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from symnlt.results import Result

_Row = TypeVar("_Row")


class ErrorTable(Result, Generic[_Row]):
    """A row of errors for each candidate, which is drawn as a chart."""

    rows: tuple[_Row, ...]

    def __iter__(self) -> Iterator[_Row]:
        return iter(self.rows)
