"""A scene as LaTeX source for pgfplots, with no shell escape and no files beside it.

pgfplots draws each panel's frame, ticks and labels. What lies inside is plain TikZ in the same coordinates, which TeX
reads many times faster than it does plots. Faces in space are projected here, and painted from back to front.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from symnlt.figures.picture import LOOKS, Axis, Floats, Look, Panel, Scene, Wording, camera, lit, normals
from symnlt.typeset.escaping import escape

PREAMBLE = "\\usepackage{graphicx,pgfplots}\n\\pgfplotsset{compat=1.16}\n"

_MARKS = {"o": "o", "x": "x", "+": "+", ".": "*", "D": "diamond*", "s": "square*"}
_PICTURE = r"line cap=round,line join=round,font=\footnotesize"
_CUBE = 0.36  # half its side, as a share of the panel's height
_LINE = 0.4  # centimetres for a line of text


def source(scene: Scene) -> str:
    """A tikzpicture, which shrinks if it is wider than the line."""
    colours = sorted({LOOKS[layer.style].colour for panel in scene.panels for layer in panel.layers})
    lines = [rf"\definecolor{{c{colour}}}{{HTML}}{{{colour}}}" for colour in colours]
    solid = len(scene.panels[0].axes) == 3
    drop = scene.height * (1.05 if solid else 1) + 1.1 + _LINE * max(len(panel.title) for panel in scene.panels)
    rows = [scene.panels[start : start + scene.columns] for start in range(0, len(scene.panels), scene.columns)]
    widths = [
        max(_width(panel, scene.height) for panel in scene.panels[i :: scene.columns]) for i in range(len(rows[0]))
    ]
    for down, row in enumerate(rows):
        for across, panel in enumerate(row):
            x = sum(widths[: across + 1]) - _width(panel, scene.height, margin=False) / 2
            lines += [
                rf"\begin{{scope}}[shift={{({x:.2f}cm,{-down * drop:.2f}cm)}}]",
                *_panel(panel, scene.height),
                r"\end{scope}",
            ]
    lines += _legend(scene, max(8.5, sum(widths)))
    picture = "\n".join([rf"\begin{{tikzpicture}}[{_PICTURE}]", *lines, r"\end{tikzpicture}"])
    if len(rows) > 2:
        picture = rf"\resizebox{{!}}{{\ifdim\height>.9\textheight.9\textheight\else\height\fi}}{{{picture}}}"
    return (
        "\\noindent\\resizebox{\\ifdim\\width>.99\\linewidth.99\\linewidth\\else\\width\\fi}{!}{%\n" + picture + "}\n"
    )


def _width(panel: Panel, height: float, *, margin: bool = True) -> float:
    """In centimetres. The margin is for the name of the upright axis and for the digits of its ticks."""
    if len(panel.axes) == 3:
        return height + 1.6 if margin else height
    digits = max((len(label) for _, label in panel.axes[1].ticks), default=0)
    return height * panel.aspect + (0.9 + 0.14 * digits if margin else 0)


def _panel(panel: Panel, height: float) -> Iterator[str]:
    solid = len(panel.axes) == 3
    units = camera(panel.azimuth)[:2].T * height * _CUBE if solid else np.diag([panel.aspect, 1]) * height / 2
    frame = _frame(panel, units)
    if solid:
        yield frame
        yield from _faces(panel, units)
    for layer in panel.layers:
        if layer.paths and not (solid and LOOKS[layer.style].is_area):
            yield from _layer(LOOKS[layer.style], [path @ units for path in layer.paths])
    if not solid:
        yield frame
    if panel.banner:
        yield rf"\node[fill=white,draw=black!40,rounded corners=2pt] {{{_written(panel.banner)}}};"
    if panel.title:
        font = r"\scriptsize" if height < 3 else r"\footnotesize"
        title = r"\\".join(f"{{{_written(line)}}}" for line in panel.title)
        yield rf"\node[above,align=center,font={font}] at (0,{abs(units[:, 1]).sum() + 0.05:.2f}) {{{title}}};"


def _frame(panel: Panel, units: Floats) -> str:
    options = [r"anchor=origin,at={(0,0)},tick align=outside,major tick length=2pt,tick style={black!60}"]
    options.append(r"ticklabel style={font=\scriptsize,inner sep=2pt},label style={font=\footnotesize,inner sep=1.5pt}")
    if len(panel.axes) == 3:
        options.append("grid=major,grid style={black!12},axis line style={black!50},3d box=background")
    else:
        options.append("tick pos=left")
    for name, axis, (x, y) in zip("xyz", panel.axes, units, strict=False):
        options.append(f"{name}={{({x:.4f}cm,{y:.4f}cm)}},{name}min=-1,{name}max=1,{_axis(name, axis)}")
    # An axis with no plot would ignore its limits.
    plot = (
        r"\addplot3[draw=none] coordinates {(0,0,0)};"
        if len(panel.axes) == 3
        else r"\addplot[draw=none] coordinates {(0,0)};"
    )
    return "\\begin{axis}[" + ",\n  ".join(options) + f"]\n{plot}\n\\end{{axis}}"


def _axis(name: str, axis: Axis) -> str:
    places = ",".join(f"{place:.4f}" for place, _ in axis.ticks)
    labels = ",".join(f"${label}$" for _, label in axis.ticks)
    return f"{name}tick={{{places}}},{name}ticklabels={{{labels}}},{name}label={{{_written(*axis.label)}}}"


def _faces(panel: Panel, units: Floats) -> Iterator[str]:
    eye = camera(panel.azimuth)[2]
    painted: list[tuple[float, float, list[float], list[list[float]]]] = []  # depth, opacity, colour and corners
    for layer in panel.layers:
        if (look := LOOKS[layer.style]).is_area and layer.paths:
            faces = np.array(layer.paths)
            faces = faces[(normals(faces) @ eye > 0) | (look.opacity < 1)]
            colours = lit(look, faces, panel.azimuth).tolist()
            painted += zip(
                faces.mean(axis=1) @ eye, [look.opacity] * len(faces), colours, (faces @ units).tolist(), strict=True
            )
    if not painted:
        return
    # PGF's own layer, since TikZ's parser would take seconds over this many faces.
    yield (
        r"\begin{pgfscope}\pgfsetlinewidth{.25pt}"
        + rf"\pgfsetfillopacity{{{painted[0][1]}}}\pgfsetstrokeopacity{{{painted[0][1]}}}"
    )
    yield r"\def\symnltface#1 #2 #3,#4 #5,#6 #7,#8 #9;{\definecolor{face}{rgb}{#1}\pgfsetfillcolor{face}"
    yield r"  \definecolor{face}{rgb}{#2}\pgfsetstrokecolor{face}\pgfpathmoveto{\pgfqpoint{#3cm}{#4cm}}"
    yield r"  \pgfpathlineto{\pgfqpoint{#5cm}{#6cm}}\pgfpathlineto{\pgfqpoint{#7cm}{#8cm}}\symnltlast#9;}"
    yield r"\def\symnltlast#1,#2;{\pgfpathlineto{\pgfqpoint{#1cm}{#2cm}}\pgfpathclose\pgfusepathqfillstroke}"
    for _, _, colour, corners in sorted(painted):
        fill, edge = (",".join(f"{part * share:.2f}" for part in colour) for share in (1, 0.85))
        yield rf"\symnltface{fill} {edge} {' '.join(f'{x:.2f},{y:.2f}' for x, y in corners)};"
    yield r"\end{pgfscope}"


def _layer(look: Look, paths: list[Floats], edge: str = "") -> Iterator[str]:
    colour = f"c{look.colour}"
    if look.is_area:
        yield rf"\fill[{colour},even odd rule{edge}] " + "\n  ".join(_points(path, "--") for path in paths) + ";"
    if look.width:
        pattern = "on {}pt off {}pt " * (len(look.dashes) // 2)
        dashes = f",dash pattern={pattern.format(*look.dashes).strip()}" if look.dashes else ""
        yield from (rf"\draw[{colour},line width={look.width}pt{dashes}] {_points(path, '--')};" for path in paths)
    if look.marker:
        radius = look.radius * (1.25 if look.marker in "xD" else 0.9)
        pen = f"{colour},line width=.6pt,only marks,mark={_MARKS[look.marker]},mark size={radius:.1f}pt"
        marked = np.concatenate(paths)
        yield from (
            rf"\draw[{pen}] plot coordinates {{{_points(marked[i : i + 200], ' ')}}};"
            for i in range(0, len(marked), 200)
        )


def _points(path: Floats, between: str) -> str:
    points = [f"({x:.3f},{y:.3f})" for x, y in path.tolist()]
    return f"{between}\n  ".join(between.join(points[i : i + 7]) for i in range(0, len(points), 7))


def _legend(scene: Scene, width: float) -> Iterable[str]:
    """One paragraph under the panels, so that TeX breaks its lines."""
    entries = []
    for style, name in scene.legend:
        look = LOOKS[style]
        if look.is_area:
            key = [
                *_layer(look, [np.array([[0, -0.1], [0.35, -0.1], [0.35, 0.1], [0, 0.1], [0, -0.1]])], ",draw=black!50")
            ]
        else:
            key = [*_layer(look._replace(marker=""), [np.array([[-0.25, 0], [0.25, 0]])])] if look.width else []
            key += _layer(look._replace(width=0), [np.zeros((1, 2))]) if look.marker else []
        entries.append(rf"\mbox{{\tikz[baseline=-.6ex]{{{''.join(key)}}}~{_written(name)}}}")
    lines = ["\\hskip1em\n".join(entries)] if entries else []
    lines += [rf"{{\scriptsize {_written(note)}\par}}" for note in scene.notes]
    if lines:
        text = "\\par\n".join(lines)
        options = f"below,text width={width - 0.5:.1f}cm,align=flush center"
        yield rf"\node[{options}] at (current bounding box.south) {{{text}}};"


def _written(*parts: Wording) -> str:
    return "".join(escape(part) if isinstance(part, str) else f"${part.latex}$" for part in parts)
