"""A boundary in space. There are no regions to shade, so each side of a surface takes its label's colour."""

import numpy as np

from symnlt.figures import grid
from symnlt.figures.picture import Floats, Layer, Phrase, Style, camera, normals
from symnlt.figures.plane import LABELS
from symnlt.figures.score import Score
from symnlt.figures.view import View

_AZIMUTHS = (-55, -30, -72)


def draw(score: Score, view: View, *, own_view: bool, glass: bool) -> tuple[list[Layer], list[Phrase]]:
    """In its `own_view`, a quadric is built from its principal axes. With `glass`, what lies behind it shows."""
    form, layers, notes = score.form, [], []
    sheets: list[tuple[Floats, Floats, Floats]] = []  # faces, the sign before each, and the sign behind it
    parts = form.parts(view) if form else []
    whole = form and form.is_bounded and all(abs(faces).max() <= 1 for faces, _ in parts)
    if form and (own_view or whole or form.is_empty or not len(parts[0][1])):
        for faces, slopes in parts:
            if not len(slopes):
                layers += _thread(faces[0])
            elif score.factors[0].power == 2:
                sheets.append((faces, np.full(len(faces), score.sign), np.full(len(faces), score.sign)))
            else:
                sheets.append((faces, slopes, -slopes))
    else:
        notes += [Phrase.SAMPLED] if score.factors else []
        for factor in score.factors:
            if len(faces := grid.surface(score.field(factor, view))):
                others = score.shading(view, faces.mean(axis=1), without=factor)
                sheets.append((faces, others, others * (-1) ** factor.power))
    if not sheets:
        return layers, notes
    faces, before, behind = map(np.concatenate, zip(*sheets, strict=True))
    if glass:
        return [Layer(Style.GLASS, tuple(faces))], notes
    both, signs = np.concatenate([faces, faces[:, ::-1]]), np.concatenate([before, behind])
    for style, facing in ((Style.MINUS, signs < 0), (Style.PLUS, signs > 0)):
        layers += [Layer(style, tuple(both[facing]), LABELS[style])] if facing.any() else []
    return layers, [*notes, Phrase.SIDES]


def _thread(points: Floats) -> list[Layer]:
    """A point, or a line from one wall of the view to another."""
    if len(points) == 1:
        return [Layer(Style.DOT, (points,))] if abs(points).max() <= 1 else []
    start, direction = points[0], points[-1] - points[0]
    with np.errstate(all="ignore"):
        walls = np.sort((np.array([[-1], [1]]) - start) / direction, axis=0)
    enters, leaves = walls[0].max(), walls[1].min()
    return [Layer(Style.BOUNDARY, (start + np.outer([enters, leaves], direction),))] if enters < leaves else []


def azimuth(layers: list[Layer]) -> float:
    """The usual direction of view, unless the surface would be seen nearly edge on."""
    faces = [face for layer in layers if layer.style in (Style.PLUS, Style.MINUS, Style.GLASS) for face in layer.paths]
    if not faces:
        return _AZIMUTHS[0]
    normal = normals(np.array(faces))
    shown = [np.sqrt(abs(normal @ camera(turn)[2])).sum() for turn in _AZIMUTHS]
    return next(turn for turn, area in zip(_AZIMUTHS, shown, strict=True) if area >= 0.8 * max(shown))
