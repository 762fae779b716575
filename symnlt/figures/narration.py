"""A scene in words, for a reader who cannot see it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symnlt.boundaries.boundary import Boundary
from symnlt.errors import SymnltError
from symnlt.figures.picture import Axis, Panel, Scene, Style
from symnlt.figures.view import decade, magnitude, number
from symnlt.geometry.classification import classify
from symnlt.prose import catalogue

_SPOKEN = 12  # terms; nobody would listen to a longer equation
_POINTS = (Style.NOUGHT, Style.CROSS, Style.UNLABELLED, Style.SUPPORT)


def described(boundaries: Sequence[Boundary], scene: Scene) -> str:
    """What is drawn, then what each panel holds, then the notes."""
    words = catalogue(scene.lang, "narration")
    sentences = [_subject(boundary, scene.lang) for boundary in boundaries]
    if len(boundaries) == 1 and {Style.PLUS, Style.MINUS} & {style for style, _ in scene.legend}:
        sentences.append(words["colours"])
    sentences += [sentence for panel in scene.panels for sentence in _panel(panel, words)]
    return words["gap"].join([*sentences, *scene.notes])


def _subject(boundary: Boundary, lang: str) -> str:
    words = catalogue(lang, "narration")
    kind = words["family"] if boundary.parameters else words["boundary"]
    if boundary.degree <= 2 and not (boundary.parameters or boundary.pieces):  # any other could be slow to name
        with suppress(SymnltError):
            kind = catalogue(lang, "kinds")[classify(boundary).kind]
    if len(boundary.support) > _SPOKEN:
        return words["long"].format(kind=kind, terms=len(boundary.support))
    if boundary.fitted:
        return words["fitted"].format(kind=kind)
    return words["subject"].format(kind=kind, score=boundary.formula())


def _panel(panel: Panel, words: dict[str, str]) -> Iterator[str]:
    comma = words["comma"]
    ranges = comma.join(_range(axis, words) for axis in panel.axes if axis.label)
    if heading := comma.join(map(str, filter(None, (*panel.title, panel.banner)))):
        yield words["titled"].format(title=heading, ranges=ranges)
    else:
        yield words["view"].format(ranges=ranges)
    shown, captions = [], [*((caption.style, caption.text) for caption in panel.captions), *panel.asides]
    for layer in panel.layers:
        count = sum(map(len, layer.paths))
        if layer.style in _POINTS:
            entry = {Style.SUPPORT: "count", Style.UNLABELLED: "points"}.get(layer.style, "labelled")
            shown.append(words[entry].format(name=layer.name, count=count))
        elif layer.name and count and layer.style not in (Style.PLUS, Style.MINUS):
            beside = comma.join(text.text for style, text in captions if style == layer.style)
            shown.append(f"{layer.name} {beside}".strip())
    if shown:
        yield words["shown"].format(things=words["semicolon"].join(dict.fromkeys(shown)))


def _range(axis: Axis, words: dict[str, str]) -> str:
    step = decade(magnitude(axis.high - axis.low) - 2)
    low, high = (number(round(end / step) * step).text for end in (axis.low, axis.high))
    return words["range"].format(name=axis.name, low=low, high=high)
