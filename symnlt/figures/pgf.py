"""A scene as LaTeX source for pgfplots, with no shell escape and no files beside it.

pgfplots draws each panel's frame, ticks and labels. What lies inside is plain TikZ in the same coordinates, which TeX
reads many times faster than it does plots. Faces in space are projected here, and painted from back to front.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from symnlt.figures import placement
from symnlt.figures.picture import LOOKS, Axis, Floats, Look, Panel, Scene, Wording
from symnlt.typeset.escaping import escape

PREAMBLE = "\\usepackage{graphicx,pgfplots}\n\\pgfplotsset{compat=1.16}\n"

_MARKS = {"o": "o", "x": "x", "+": "+", ".": "*", "D": "diamond*", "s": "square*"}
_PICTURE = r"line cap=round,line join=round,font=\footnotesize"


def source(scene: Scene) -> str:
    """A tikzpicture, which shrinks if it is wider than the line."""
    colours = sorted({LOOKS[layer.style].colour for panel in scene.panels for layer in panel.layers})
    lines = [rf"\definecolor{{c{colour}}}{{HTML}}{{{colour}}}" for colour in colours]
    for panel, across, down in placement.placed(scene):
        shift = rf"\begin{{scope}}[shift={{({across:.2f}cm,{-down:.2f}cm)}}]"
        lines += [shift, *_panel(panel, scene.height), r"\end{scope}"]
    lines += _legend(scene, placement.width(scene))
    picture = "\n".join([rf"\begin{{tikzpicture}}[{_PICTURE}]", *lines, r"\end{tikzpicture}"])
    if len(scene.panels) > 2 * scene.columns:
        picture = rf"\resizebox{{!}}{{\ifdim\height>.9\textheight.9\textheight\else\height\fi}}{{{picture}}}"
    return (
        "\\noindent\\resizebox{\\ifdim\\width>.99\\linewidth.99\\linewidth\\else\\width\\fi}{!}{%\n" + picture + "}\n"
    )


def _panel(panel: Panel, height: float) -> Iterator[str]:
    solid, units = panel.is_solid, placement.units(panel, height)
    frame = _frame(panel, units)
    if solid:
        yield frame
        yield from _faces(panel, height)
    for layer in panel.layers:
        if layer.paths and not (solid and LOOKS[layer.style].is_area):
            yield from _layer(LOOKS[layer.style], [path @ units for path in layer.paths])
    if not solid:
        yield frame
    for place, text, _ in panel.captions:
        yield rf"\node[font=\scriptsize,inner sep=0] at {_points(np.array([place]) @ units, '')} {{{_written(text)}}};"
    if panel.banner:
        yield rf"\node[fill=white,draw=black!40,rounded corners=2pt] {{{_written(panel.banner)}}};"
    if panel.title:
        font = r"\scriptsize" if height < 3 else r"\footnotesize"
        title = r"\\".join(f"{{{_written(line)}}}" for line in panel.title)
        yield rf"\node[above,align=center,font={font}] at (0,{abs(units[:, 1]).sum() + 0.05:.2f}) {{{title}}};"


def _frame(panel: Panel, units: Floats) -> str:
    options = [r"anchor=origin,at={(0,0)},tick align=outside,major tick length=2pt,tick style={black!60}"]
    options.append(r"ticklabel style={font=\scriptsize,inner sep=2pt},label style={font=\footnotesize,inner sep=1.5pt}")
    if panel.is_solid:
        options.append("grid=major,grid style={black!12},axis line style={black!50},3d box=background")
    else:
        options.append("tick pos=left")
    for name, axis, (x, y) in zip("xyz", panel.axes, units, strict=False):
        options.append(f"{name}={{({x:.4f}cm,{y:.4f}cm)}},{name}min=-1,{name}max=1,{_axis(name, axis)}")
    # An axis with no plot would ignore its limits.
    plot = (
        r"\addplot3[draw=none] coordinates {(0,0,0)};"
        if panel.is_solid
        else r"\addplot[draw=none] coordinates {(0,0)};"
    )
    return "\\begin{axis}[" + ",\n  ".join(options) + f"]\n{plot}\n\\end{{axis}}"


def _axis(name: str, axis: Axis) -> str:
    places = ",".join(f"{place:.4f}" for place, _ in axis.ticks) or r"\empty"
    labels = ",".join(f"${label}$" for _, label in axis.ticks)
    return f"{name}tick={{{places}}},{name}ticklabels={{{labels}}},{name}label={{{_written(*axis.label)}}}"


def _faces(panel: Panel, height: float) -> Iterator[str]:
    if not (painted := placement.faces(panel, height)):
        return
    # PGF's own layer, since TikZ's parser would take seconds over this many faces.
    yield (
        r"\begin{pgfscope}\pgfsetlinewidth{.25pt}"
        + rf"\pgfsetfillopacity{{{painted[0].opacity}}}\pgfsetstrokeopacity{{{painted[0].opacity}}}"
    )
    yield r"\def\symnltface#1 #2 #3,#4 #5,#6 #7,#8 #9;{\definecolor{face}{rgb}{#1}\pgfsetfillcolor{face}"
    yield r"  \definecolor{face}{rgb}{#2}\pgfsetstrokecolor{face}\pgfpathmoveto{\pgfqpoint{#3cm}{#4cm}}"
    yield r"  \pgfpathlineto{\pgfqpoint{#5cm}{#6cm}}\pgfpathlineto{\pgfqpoint{#7cm}{#8cm}}\symnltlast#9;}"
    yield r"\def\symnltlast#1,#2;{\pgfpathlineto{\pgfqpoint{#1cm}{#2cm}}\pgfpathclose\pgfusepathqfillstroke}"
    for _, _, colour, corners in painted:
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
        key = [line for look, path in placement.key(LOOKS[style]) for line in _layer(look, [path], ",draw=black!50")]
        entries.append(rf"\mbox{{\tikz[baseline=-.6ex]{{{''.join(key)}}}~{_written(name)}}}")
    lines = ["\\hskip1em\n".join(entries)] if entries else []
    lines += [rf"{{\scriptsize {_written(note)}\par}}" for note in scene.notes]
    if lines:
        text = "\\par\\smallskip\n".join(lines)
        font = r",font=\scriptsize" if scene.small else ""
        options = f"below,inner xsep=0,text width={width - 0.2:.1f}cm,align=flush center"
        yield rf"\node[{options}{font}] at (current bounding box.south) {{{text}}};"


def _written(*parts: Wording) -> str:
    return "".join(escape(part) if isinstance(part, str) else f"${part.latex}$" for part in parts)
