"""Results that Jupyter shows by their account."""

import symnlt


class Narrated:
    def _repr_markdown_(self) -> str:
        """The narration lives in a higher layer, so it is reached by its public name, and only when shown."""
        return str(symnlt.explain(self, steps=False).markdown())
