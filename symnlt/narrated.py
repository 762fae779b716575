"""Results that show themselves by their account.

This is the one place where a lower layer reaches up to `notes`, and it does so only when a result is displayed.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from symnlt.notes.document import Document


class Narrated:
    def __repr__(self) -> str:
        return self._account().text().rstrip()

    def _repr_markdown_(self) -> str:
        return self._account().markdown()

    def _account(self) -> "Document":
        from symnlt.notes.explanation import explain

        return explain(self, steps=False)
