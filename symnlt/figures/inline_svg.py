"""A scene as one SVG element, laid out as for pgfplots.

Its text stays text. It has no ids, classes, style sheets or references, so any number of them can share a page.
"""

import re
from collections.abc import Iterable, Iterator
from html import escape

import numpy as np

from symnlt import errors
from symnlt.figures import placement
from symnlt.figures.picture import LOOKS, Floats, Look, Panel, Scene, Wording

_CM, _POINT = 400, 14  # in the drawing's units, which are fine enough to be whole numbers
_SMALL, _NORMAL = 7 * _POINT, 8 * _POINT  # sizes of type
_LINE = round(placement.LINE * _CM)
_ZOOM = 1.3  # a screen is further away than a page
# A function's name or a power of ten stays upright. Any other letter is a variable, and may have an index.
_MATHEMATICS = re.compile(
    r"&\w+;|(?<=[0-9])e(?=−?[0-9])|(?:a|arc)?(?:sin|cos|tan)h?|exp|log|ln|max|min|sign|\b(?:or|and)\b"
    r"|([A-Za-z])(?:([0-9]+)|_\{?([A-Za-z]+)\}?)?"
)


def element(scene: Scene) -> str:
    parts, top, bottom = [], 0.0, 0.0
    width = placement.width(scene) * _CM
    indent = (width - placement.panels_width(scene) * _CM) / 2
    for panel, across, down in placement.placed(scene):
        reach = abs(placement.units(panel, scene.height)[:, 1]).sum() * _CM
        parts += [f'<g transform="translate({indent + across * _CM:.0f} {down * _CM:.0f})">']
        parts += [*_panel(panel, scene.height), "</g>"]
        top = min(top, down * _CM - reach - _LINE * (len(panel.title) + 0.4))
        bottom = max(bottom, down * _CM + reach + 2 * _LINE)
    for row in _legend(scene, width):
        parts.append(f'<g transform="translate({width / 2:.0f} {bottom + _LINE / 2:.0f})">{row}</g>')
        bottom += _LINE
    width, height = width + _LINE, bottom - top + _LINE / 4  # the last tick's digits overhang the frame
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" xml:lang="{scene.lang}" '
        f'viewBox="0 {top:.0f} {width:.0f} {height:.0f}" width="{width * _ZOOM / _CM:.1f}cm" '
        f'height="{height * _ZOOM / _CM:.1f}cm" font-family="serif" font-size="{_NORMAL}" text-anchor="middle" '
        f'stroke-linecap="round" stroke-linejoin="round"><title>{_safe(scene.description)}</title>'
        f'<rect y="{top:.0f}" width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>'
    )


def _panel(panel: Panel, height: float) -> Iterator[str]:
    units = placement.units(panel, height) * [_CM, -_CM]
    if panel.is_solid:
        yield from _cube(panel, units)
        yield from _faces(panel, height)
    for layer in panel.layers:
        if layer.paths and not (panel.is_solid and LOOKS[layer.style].is_area):
            yield _layer(LOOKS[layer.style], [path @ units for path in layer.paths])
    if not panel.is_solid:
        yield from _frame(panel, units)
    for caption in panel.captions:
        yield _text(*np.array(caption.place) @ units, caption.text, more=f' font-size="{_SMALL}"')
    if panel.banner:
        half = _length(panel.banner) / 2 + _NORMAL
        yield f'<rect x="{-half:.0f}" y="-100" width="{2 * half:.0f}" height="200" rx="30" fill="#fff" stroke="#999"/>'
        yield _text(0, 0, panel.banner)
    for above, line in enumerate(panel.title[::-1]):
        size = f' font-size="{_SMALL}"' if height < 3 else ""
        yield _text(0, -abs(units[:, 1]).sum() - _LINE * (above + 0.6), line, more=size)


def _frame(panel: Panel, units: Floats) -> Iterator[str]:
    (right, _), (_, top) = units
    level, upright = panel.axes
    ticks = [f"M{place * right:.0f} {-top:.0f}v28" for place, _ in level.ticks]
    ticks += [f"M{-right:.0f} {place * top:.0f}h-28" for place, _ in upright.ticks]
    box = f"M{-right:.0f} {top:.0f}H{right:.0f}V{-top:.0f}H{-right:.0f}z"
    yield f'<path d="{box}{"".join(ticks)}" fill="none" stroke="#000" stroke-width="6"/><g font-size="{_SMALL}">'
    yield from (_tick((place * right, 95 - top), label) for place, label in level.ticks)
    yield '<g text-anchor="end">'
    yield from (_tick((-right - 45, place * top), label) for place, label in upright.ticks)
    yield "</g></g>" + _text(0, 230 - top, *level.label)
    yield _text(
        0, -right - placement.margin(panel) * _CM + _LINE * 1.1, *upright.label, more=' transform="rotate(-90)"'
    )


def _cube(panel: Panel, units: Floats) -> Iterator[str]:
    """The three walls at the back, with the ticks on the floor's two front edges and on the leftmost edge."""
    back, walls, grid, words = -np.sign(panel.eye.camera[2]), [], [], []
    for i, axis in enumerate(panel.axes):
        along, others = np.eye(3)[i], [j for j in range(3) if j != i]
        corner = back * (1 - along)
        edges = [corner * (1 - 2 * np.eye(3)[j]) for j in others]  # the far sides of the two walls along this axis
        walls += [np.array([edge - along, edge + along]) @ units for edge in (corner, *edges)]
        grid += [(np.array([edges[0], corner, edges[1]]) + place * along) @ units for place, _ in axis.ticks]
        edge = min(edges, key=lambda edge: (edge @ units)[0]) if i == 2 else edges[0]
        outward = np.array([-1, 0]) if i == 2 else edge[others[0]] * units[others[0]] + [0, abs(units[2, 1]) / 2]
        outward = outward / np.hypot(*outward)
        digits = max((len(label) for _, label in axis.ticks), default=0) * _SMALL / 4 * abs(outward[0])
        words += [_tick((edge + at * along) @ units + outward * (80 + digits), label) for at, label in axis.ticks]
        x, y = edge @ units + outward * (220 + 2 * digits)
        turn = -90 if i == 2 else np.degrees(np.arctan(units[i, 1] / units[i, 0]))
        words.append(
            _text(x, y, *axis.label, more=f' font-size="{_NORMAL}" transform="rotate({turn:.0f} {x:.0f} {y:.0f})"')
        )
    yield _layer(Look("E0E0E0", 0.4), grid) + _layer(Look("808080", 0.4), walls)
    yield f'<g font-size="{_SMALL}">{"".join(words)}</g>'


def _faces(panel: Panel, height: float) -> Iterator[str]:
    if painted := placement.faces(panel, height):
        yield f'<g stroke-width="3" fill-opacity="{painted[0].opacity}" stroke-opacity="{painted[0].opacity}">'
        for _, _, colour, corners in painted:
            fill, edge = (bytes(round(255 * share * part) for part in colour).hex() for share in (1, 0.85))
            outline = " ".join(f"{x * _CM:.0f} {-y * _CM:.0f}" for x, y in corners)
            yield f'<path d="M{outline}z" fill="#{fill}" stroke="#{edge}"/>'
        yield "</g>"


def _layer(look: Look, paths: list[Floats], edge: str = "") -> str:
    drawn, colour = "", f"#{look.colour}"
    lines = "".join("M" + " ".join(map(str, path.round().astype(int).ravel().tolist())) for path in paths)
    if look.is_area:
        return f'<path d="{lines}" fill="{colour}" fill-rule="evenodd"{edge}/>'
    if look.width:
        pattern = " ".join(f"{dash * _POINT:.0f}" for dash in look.dashes)
        dashes = f' stroke-dasharray="{pattern}"' if pattern else ""
        drawn += f'<path d="{lines}" fill="none" stroke="{colour}" stroke-width="{look.width * _POINT:.0f}"{dashes}/>'
    if look.marker:
        stamp, fill = _stamp(look), "none" if look.marker == "o" else colour
        stamps = "".join(f"M{x:.0f} {y:.0f}{stamp}" for x, y in np.concatenate(paths).tolist())
        drawn += f'<path d="{stamps}" fill="{fill}" stroke="{colour}" stroke-width="8"/>'
    return drawn


def _stamp(look: Look) -> str:
    """A marker's outline, from its middle."""
    r = round(look.radius * _POINT * 0.9)
    d = 2 * r
    return {
        "x": f"m-{r} -{r}l{d} {d}m-{d} 0l{d} -{d}",
        "+": f"m-{r} 0h{d}m-{r} -{r}v{d}",
        "s": f"m-{r} -{r}h{d}v{d}h-{d}z",
        "D": f"m-{r} 0l{r} -{r} {r} {r} -{r} {r}z",
    }.get(look.marker, f"m-{r} 0a{r} {r} 0 0 0 {d} 0a{r} {r} 0 0 0 -{d} 0")


def _legend(scene: Scene, width: float) -> Iterator[str]:
    """Its rows and then the notes' lines, each about the origin."""
    size = _SMALL if scene.small else _NORMAL
    entries = [(style, name, _length(name) * size / _NORMAL + 300) for style, name in scene.legend]
    for row in _rows([length for *_, length in entries], width):
        x, parts = -sum(length for *_, length in entries[row]) / 2 + 130, []
        for style, name, length in entries[row]:
            for look, path in placement.key(LOOKS[style]):
                parts.append(_layer(look, [path * _CM + [x, 0]], ' stroke="#808080" stroke-width="6"'))
            parts.append(_text(x + 130, 0, name, more=f' text-anchor="start" font-size="{size}"'))
            x += length
        yield "".join(parts)
    for note in scene.notes:
        words = re.findall(r"[!-~]+ ?|.[，。]?", note)  # Chinese may break anywhere but before its stops
        for row in _rows([_length(word) * _SMALL / _NORMAL for word in words], width):
            yield _text(0, 0, "".join(words[row]).strip(), more=f' font-size="{_SMALL}"')


def _rows(lengths: list[float], width: float) -> Iterator[slice]:
    start = 0
    for end in range(1, len(lengths) + 1):
        if end == len(lengths) or sum(lengths[start : end + 1]) > width:
            yield slice(start, end)
            start = end


def _length(wording: Wording) -> float:
    """About right for any serif font, since the viewer chooses it."""
    return errors.width(str(wording)) * _NORMAL * 0.53


def _tick(at: Iterable[float], label: str) -> str:
    x, y = at
    return _text(x, y, label.replace("-", "−"))


def _text(x: float, y: float, *parts: Wording, more: str = "") -> str:
    """With the middle of its height at y."""
    return f'<text x="{x:.0f}" y="{y + _SMALL / 3:.0f}"{more}>{"".join(map(_written, parts))}</text>'


def _written(wording: Wording) -> str:
    def letter(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        index = match[2] or match[3]
        lowered = f'<tspan font-size="70%" dy="20">{index}</tspan><tspan dy="-20">\u200b</tspan>' if index else ""
        return f'<tspan font-style="italic">{match[1]}</tspan>{lowered}'

    if isinstance(wording, str):
        return _safe(wording)
    return _MATHEMATICS.sub(letter, _safe(wording.text.replace("-", "−")))


def _safe(text: str) -> str:
    return escape(errors.printable(text), quote=False)
