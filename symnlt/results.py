"""What all results share: a line for `repr`, a record for JSON, and an account to read."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from symnlt.notes.document import Document

Record = dict[str, Any]
_Row = TypeVar("_Row")


class Result:
    def record(self) -> Record:
        """This result as `--format json` gives it. Exact values are strings that `sympy.sympify` reads."""
        raise NotImplementedError

    def _summary(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._summary()}>"

    def _repr_markdown_(self) -> str | None:
        return self._account().markdown()

    def _account(self) -> "Document":
        from symnlt.notes.explanation import explain  # the one import that points up, made only for display

        return explain(self, steps=False)


class Listing(Result):
    """A result whose summary would leave out too much, so that `print` gives its whole account."""

    def __str__(self) -> str:
        return self._account().text().rstrip()


class Tabulation(Listing, Generic[_Row]):
    """A listing that can be used as the sequence of its rows."""

    rows: tuple[_Row, ...]

    def __iter__(self) -> Iterator[_Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, place: int) -> _Row:
        return self.rows[place]


def plain(value: object) -> Any:
    """A value in JSON's own types."""
    if hasattr(type(value), "free_symbols"):  # SymPy is loaded only if this is one of its values
        from symnlt.typeset.sympy_text import code

        return code(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value
