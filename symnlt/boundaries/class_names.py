"""The names in N(μ = 0, σ = 2) and in a prior. The reader of values passes over a name, so they are judged first."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from symnlt.errors import SymnltError

_DRESS = re.compile(r"\\(?:math[a-z]+|boldsymbol|bm|vec|hat|text|operatorname)(?![a-z])|[\\{}$\s]")
_CLASS = r"(?:_(?:[-+]?[0-9]|[-+]|pos|neg)|[-+01])?"  # a bare 2 could be a square that has lost its caret
_ROLES = {
    "mean": rf"(?:μ|mu|m|(?i:mean|loc))(?:{_CLASS}|2)",
    "covariance": rf"(?:Σ|Sigma|(?i:cov|covariance|var|variance))(?:{_CLASS}|2)"
    rf"|(?:σ|sigma|s)(?:{_CLASS}\^2|\^2{_CLASS})",
    "deviation": rf"(?:σ|sigma|s|(?i:sd|std|stdd?ev|scale|standarddeviation)){_CLASS}",
}
_PRIOR = r"(?:prior|p|π|pi)(?:_?\+1?)?|(?:P|Pr|p)\(\+1?\)"
_SCRIPTS = str.maketrans({"²": "^2", "₂": "_2", "₊": "_+", "₋": "_-", "−": "-"})


def parts_of(pair: Sequence[Any], what: str) -> tuple[Any, Any, bool]:
    """A class's mean and spread, and whether that is a standard deviation. Without names, the mean comes first."""
    (first, a), (second, b) = (_role(part, what) for part in pair)
    if first and second and (first == "mean") == (second == "mean"):
        raise SymnltError(f"{what} has {'two means' if first == 'mean' else 'no mean'}", "Write N(mean, covariance)")
    if second == "mean" or first not in (None, "mean"):
        return b, a, first == "deviation"
    return a, b, second == "deviation"


def prior_of(given: object) -> object:
    name, value = _split(given, "the prior")
    if name is not None and not re.fullmatch(_PRIOR, _bare(name)):
        raise SymnltError(f"the prior is the chance of +1, and {name} may be another", "Give that number alone")
    return value


def _role(part: Any, what: str) -> tuple[str | None, Any]:
    name, value = _split(part, what)
    if name is None:
        return None, value
    for role, pattern in _ROLES.items():
        if re.fullmatch(pattern, _bare(name)):
            return role, value
    remedy = "Write μ for the mean, and Σ for a covariance, σ² for a variance or σ for a standard deviation"
    raise SymnltError(f"it is not clear what {name} stands for in {what}", remedy)


def _split(given: Any, what: str) -> tuple[str | None, Any]:
    if not isinstance(given, str):
        return None, given
    named = re.fullmatch(r"([^=＝]+?):?[=＝](.*)", given.strip().strip("$"), re.DOTALL)
    name, value = (named[1].strip(), named[2]) if named else (None, given)
    if re.search(r"[=＝≔≡]|\\(?:coloneqq?|eq|triangleq)", value):
        raise SymnltError(
            f"{given.strip()} is not one name and its value, in {what}", "Write name = value, or the value"
        )
    return name, value


def _bare(name: str) -> str:
    return _DRESS.sub("", unicodedata.normalize("NFKC", name.translate(_SCRIPTS))).replace("**", "^")
