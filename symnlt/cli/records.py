"""Results as JSON objects. Exact values are strings that SymPy reads."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import sympy as sp

from symnlt.algebra.boundary import Boundary
from symnlt.algebra.printing import code
from symnlt.errors import Undecided
from symnlt.geometry.case_table import CaseTable
from symnlt.geometry.shape import Shape

_MEASURES = """center vertex radius semi_axes axes direction tilt vertices foci eccentricity area asymptotes directrix
axis lines points standard_form""".split()


def exact(value: object) -> Any:
    if isinstance(value, sp.Basic):
        return code(value)
    if isinstance(value, Mapping):
        return {str(key): exact(item) for key, item in value.items()}
    return [exact(item) for item in value] if isinstance(value, tuple | list) else value


def boundary_record(boundary: Boundary, line: int | None = None) -> dict[str, Any]:
    record: dict[str, Any] = {} if line is None else {"line": line}
    if boundary.source and boundary.source.text:
        record["equation"] = boundary.source.text.strip()
    record |= {"variables": exact(boundary.phi.variables), "terms": list(boundary.phi.term_codes())}
    record["weights"] = ["0" if weight is sp.S.Zero else code(weight) for weight in boundary.weights]
    record["inclusive"] = boundary.inclusive
    if boundary.parameters:
        record |= {"parameters": exact(boundary.parameters), "assumptions": code(boundary.assumptions)}
    return record | ({"cross_check": boundary.cross_check} if boundary.cross_check else {})


def findings_record(found: Shape | CaseTable | Undecided, *, measures: bool) -> dict[str, Any]:
    if isinstance(found, Undecided):
        return {"kind": "undecided", "reason": str(found)}
    if isinstance(found, CaseTable):
        rows = [{"kind": row.kind, "condition": code(row.condition), "sample": exact(row.sample)} for row in found]
        only = found.shape
        return {"cases": rows} | (findings_record(only, measures=measures) if only else {})
    record: dict[str, Any] = {"kind": found.kind, "labels": sorted(found.labels, reverse=True), "side": found.side}
    if not measures:
        return record
    for name in _MEASURES:
        with suppress(Undecided):
            record |= {} if (value := getattr(found, name)) is None else {name: exact(value)}
    with suppress(Undecided):
        if found.frame:
            record |= exact(
                {"coordinates": found.coordinates, "rotation": found.frame.rotation, "shift": found.frame.shift}
            )
    with suppress(Undecided):
        record["witnesses"] = exact(found.witnesses)
    if found.signature:
        record["signature"] = found.signature._asdict()
    if found.near:
        record["near"] = exact(found.near._asdict())
    if found.factors:
        record["factors"] = [{"expr": code(f.boundary.expr), "kind": f.kind, "power": n} for f, n in found.factors]
    return record
