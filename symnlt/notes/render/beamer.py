"""A document as slides. The steps fill one frame after another, and appear a click at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from symnlt.notes.blocks import Blanks, Block, Figure, Heading, PageBreak, Paragraph, Text
from symnlt.notes.render import latex, layout, tex_blocks
from symnlt.notes.render.layout import Step

_OPTIONS = "aspectratio=169,10pt,fleqn,t"
_LAYOUT = r"""\usefonttheme[onlymath]{serif}
\setbeamersize{text margin left=8mm,text margin right=8mm}
\setbeamertemplate{navigation symbols}{}
\setbeamertemplate{footline}{\hfill\usebeamercolor[fg]{page number in head/foot}\insertframenumber\kern3mm\vskip2mm}
\setlength{\mathindent}{2em}"""
_FULL = r".99\linewidth"
_SPACING = r"\parskip=5pt\abovedisplayskip=4pt\belowdisplayskip=4pt\relax"

# In em, as `_LAYOUT` leaves them.
_LINE, _BESIDE_FIGURE = 40.0, 22.5
_HEIGHT = 23.0  # by estimates, which err on the tall side
_FIGURE = 20.0  # the frame's true height, less a margin
_LEAD_IN = 3.5  # is kept for the sentence before a table or a display that fills a frame
_CLICK = 6.0  # a sentence with one line of working is too little for a click, and comes with the next step
_GROWTH = 1.3  # of a figure that has the room, so that its labels are as large as the text
_LEAST_FIGURE = 13.0  # with less room than this under the text, a wide figure has a frame of its own


@dataclass
class _Frame:
    title: Text
    subtitle: Text = ()
    clicks: list[list[Block]] = field(default_factory=list)
    figure: Figure | None = None
    beside: bool = False

    @property
    def line(self) -> float:
        return _BESIDE_FIGURE if self.beside else _LINE

    @property
    def room(self) -> float:
        return _HEIGHT - sum(layout.height(click, self.line) for click in self.clicks)

    def add(self, step: Step, *, apart: bool = False) -> None:
        is_remark = len(step) == 1 and isinstance(step[0], Paragraph)
        if self.clicks and not apart and (is_remark or layout.height(self.clicks[-1], _LINE) < _CLICK):
            self.clicks[-1] += step
        else:
            self.clicks.append(list(step))


def render(blocks: Sequence[Block], title: str, lang: str, standalone: bool) -> str:
    shown = [block for block in blocks if not isinstance(block, Blanks | PageBreak)]  # nobody writes on a slide
    frames = [frame for frame in _frames(shown, title) if frame.clicks or frame.figure]
    body = "\n\n".join(map(_source, frames))
    preamble = latex.packages(blocks)
    if any(frame.figure for frame in frames):
        body = f"\\ifdefined\\symnltfigure\\else\\newsavebox{{\\symnltfigure}}\\fi\n\n{body}"
    if title:
        named = rf"\title{{{tex_blocks.inline((title,), _LINE)}}}\author{{}}\date{{}}"
        body = f"{named}\n\\frame[c,plain]{{\\titlepage}}\n\n{body}"
    if not standalone:
        return latex.fragment([rf"\documentclass[{_OPTIONS}]{{beamer}}", *preamble], body, lang)
    chinese = latex.needs_ctex(body, lang)
    kind = rf"[{_OPTIONS},linespread=1.1]{{ctexbeamer}}" if chinese else f"[{_OPTIONS}]{{beamer}}"
    return latex.whole([rf"\documentclass{kind}", *preamble, _LAYOUT], body)


def _frames(blocks: Sequence[Block], title: str) -> list[_Frame]:
    opening = _Frame((title,) if title else ())  # of a section; its first subheading may share it with its question
    frames = [opening]

    def next_frame() -> _Frame:
        frames.append(_Frame(frames[-1].title, frames[-1].subtitle))
        return frames[-1]

    apart = False  # a heading parts a question from its working
    for item in layout.illustrated(blocks, _BESIDE_FIGURE, _HEIGHT, level=6):
        frame = frames[-1]
        match item:
            case layout.Illustrated(steps, figure):
                frame = next_frame()
                frame.figure, frame.beside = figure, True
                for step in steps:
                    frame.add(step)
            case [Heading(text, level)] if level <= 1:
                frames.append(opening := _Frame(text))
            case [Heading(text)]:
                frame = frame if frame is opening and not (frame.subtitle or frame.figure) else next_frame()
                frame.subtitle, apart = text, True
            case [Figure() as figure]:
                frame = next_frame() if frame.figure or frame.room < _LEAST_FIGURE else frame
                frame.figure = figure
            case _:
                for step in _short(item):
                    frame = next_frame() if frame.figure or layout.height(step, _LINE) > frame.room else frame
                    frame.add(step, apart=apart)
                    apart = False
    return frames


def _short(step: Step) -> Iterator[Step]:
    """The step, in parts if it is too tall for one frame."""
    if layout.height(step, _LINE) <= _HEIGHT:
        yield step
        return
    parts = [part for block in step for part in layout.split(block, _LINE, _HEIGHT - _LEAD_IN)]
    first = 2 if isinstance(parts[0], Paragraph) else 1
    yield parts[:first]
    yield from ([part] for part in parts[first:])


def _source(frame: _Frame) -> str:
    heading = r"\enspace$\cdot$\enspace ".join(
        tex_blocks.inline(text, _LINE / 2) for text in (frame.title, frame.subtitle) if text
    )
    clicks = (tex_blocks.source(click, frame.line) for click in frame.clicks)
    body = _SPACING + "\n" + "\n\n\\pause\n".join(clicks)
    before = ""
    if frame.figure:
        # Set once, and outside the frame, which would otherwise read it again for each click.
        before = f"\\sbox{{\\symnltfigure}}{{{tex_blocks.picture(frame.figure)}}}\n"
        room = f"{_FIGURE * (1 if frame.beside else frame.room / _HEIGHT):.1f}em"
        grown = rf"{_GROWTH}\totalheight"
        lowered = rf"\resizebox*{{!}}{{\ifdim{grown}>{room} {room}\else{grown}\fi}}{{\usebox{{\symnltfigure}}}}"
        picture = rf"\uncover<{max(1, len(frame.clicks))}->{{{tex_blocks.narrowed(lowered, _FULL)}}}"
        if frame.beside:
            body = f"{_box('.56', body)}\\hfill\n{_box('.42', picture)}"
        else:
            body += f"\n\n{{\\centering{picture}\\par}}"
    # Heights are estimates, so beamer shrinks a frame that turns out a little too tall.
    top = f"\\frametitle{{{heading}}}" if heading else r"\vspace*{1em}"
    return f"{before}\\begin{{frame}}[shrink]{top}\n{body}\n\\end{{frame}}"


def _box(share: str, inside: str) -> str:
    return f"\\begin{{minipage}}[t]{{{share}\\linewidth}}\\vspace{{0pt}}\\raggedright\n{inside}\n\\end{{minipage}}"
