"""Prints every ratio beside its target: `python -m benchmarks [AREA ...]`."""

import sys
from importlib import import_module

AREAS = [
    "reading",
    "geometry",
    "numeric",
    "learning",
    "homework",
    "commands",
    "figures",
    "tables",
    "teaching",
    "explorer",
]
SCALES = {"s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs")], "B": [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")]}


def figure(value, unit):
    scale, name = next((pair for pair in SCALES[unit] if value >= pair[0]), SCALES[unit][-1])
    return f"{value / scale:.3g} {name}"


def main():
    for area in sys.argv[1:] or AREAS:
        print(f"\n### {area.capitalize()}\n\n| Work | symnlt | Peer | Peer's figure | Ratio | Target |\n{'|---' * 6}|")
        for row in import_module(f"benchmarks.{area}").rows():
            ratio = row.theirs / row.ours
            target = "" if row.target is None else f"{row.target:.3g}× {'met' if ratio >= row.target else 'MISSED'}"
            cells = [row.work, figure(row.ours, row.unit), row.peer, figure(row.theirs, row.unit), f"{ratio:,.2f}×"]
            print(f"| {' | '.join(cells)} | {target} |", flush=True)


if __name__ == "__main__":
    main()
