"""A document as slides. The steps fill one frame after another, and appear a click at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from symnlt.notes.blocks import Blanks, Block, Figure, Heading, PageBreak, Paragraph, Text
from symnlt.notes.render import latex, layout, tex_blocks
from symnlt.notes.render.layout import Step

_OPTIONS = "aspectratio=169,10pt,fleqn,t"
_LAYOUT = r"""\usefonttheme[onlymath]{serif}
\setbeamersize{text margin left=8mm,text margin right=8mm}
\setbeamertemplate{navigation symbols}{}
\setbeamertemplate{footline}{\hfill\usebeamercolor[fg]{page number in head/foot}\insertframenumber\kern3mm\vskip2mm}
\setlength{\mathindent}{2em}"""
_SPACING = r"\parskip=5pt\abovedisplayskip=4pt\belowdisplayskip=4pt\relax"
_GROWTH = 1.3  # of a figure that has the room, so that its labels are as large as the text

# In em, as `_LAYOUT` leaves them.
_LINE, _BESIDE_FIGURE = 40.0, 22.5
_HEIGHT = 23.0  # by estimates, which err on the tall side
_TRUE_HEIGHT = 20.0  # less a margin
_LEAD_IN = 3.5  # is kept for the sentence before a table or a display that fills a frame
_CLICK = 6.0  # a sentence with one line of working is too little for a click, and comes with the next step
_ROW_OF_PANELS = 12.0  # the least in which they can be read


@dataclass
class _Frame:
    """Until it is divided, it may hold more than fits."""

    title: Text
    subtitle: Text = ()
    clicks: list[Step] = field(default_factory=list)
    figure: Figure | None = None  # which appears with the last click
    beside: bool = False

    @property
    def heights(self) -> list[float]:
        return [layout.height(click, _LINE) for click in self.clicks]

    def add(self, step: Step) -> None:
        """A remark comes with the step before it, as does whatever follows a slight one."""
        last = layout.height(self.clicks[-1], _LINE) if self.clicks else _HEIGHT
        is_remark = len(step) == 1 and isinstance(step[0], Paragraph)
        if (is_remark or last < _CLICK) and last + layout.height(step, _LINE) <= _HEIGHT:
            self.clicks[-1] += step
        else:
            self.clicks.append(list(step))

    def divided(self) -> list["_Frame"]:
        """Frames that are about equally full, of which the last has the figure."""
        if self.beside:
            return [self]
        heights = self.heights
        if self.figure:
            heights.append(_ROW_OF_PANELS if len(self.figure.scene.panels) <= self.figure.scene.columns else _HEIGHT)
        frames = [replace(self, clicks=self.clicks[run], figure=None) for run in layout.runs(heights, _HEIGHT)]
        return [*frames[:-1], replace(frames[-1], figure=self.figure)] if heights else []


def render(blocks: Sequence[Block], title: str, lang: str, standalone: bool) -> str:
    shown = [block for block in blocks if not isinstance(block, Blanks | PageBreak)]  # nobody writes on a slide
    parts = [_source(frame) for section in _sections(shown, title) for frame in section.divided()]
    if any(isinstance(block, Figure) for block in blocks):
        parts.insert(0, r"\ifdefined\symnltfigure\else\newsavebox{\symnltfigure}\fi")
    if title:
        named = rf"\title{{{tex_blocks.inline((title,), _LINE)}}}\author{{}}\date{{}}"
        parts.insert(0, f"{named}\n\\frame[c,plain]{{\\titlepage}}")
    body, preamble = "\n\n".join(parts), latex.packages(blocks)
    if not standalone:
        return latex.fragment([rf"\documentclass[{_OPTIONS}]{{beamer}}", *preamble], body, lang)
    kind = rf"[{_OPTIONS},linespread=1.1]{{ctexbeamer}}" if latex.needs_ctex(body, lang) else f"[{_OPTIONS}]{{beamer}}"
    return latex.whole([rf"\documentclass{kind}", *preamble, _LAYOUT], body)


def _sections(blocks: Sequence[Block], title: str) -> list[_Frame]:
    """A heading starts one, and a figure ends it."""
    sections = [_Frame((title,) if title else ())]
    for item in layout.illustrated(blocks, _BESIDE_FIGURE, _HEIGHT, across_subheadings=False):
        last = sections[-1]
        match item:
            case layout.Illustrated(steps, figure):
                sections.append(_Frame(last.title, last.subtitle, figure=figure, beside=True))
                for step in steps:
                    sections[-1].add(step)
            case [Heading(text, level)] if level <= 1:
                sections.append(_Frame(text))
            case [Heading(text)] if last.subtitle or sum(last.heights) > _HEIGHT / 2:
                sections.append(_Frame(last.title, text))
            case [Heading(text)]:  # a question stays in sight, but its working waits for a click
                last.subtitle = text
                last.clicks.append([])
            case [Figure() as figure]:
                last.figure = figure
            case _:
                for step in _short(item):
                    last.add(step)
        if (last := sections[-1]).figure:
            sections.append(_Frame(last.title, last.subtitle))
    return [replace(section, clicks=[click for click in section.clicks if click]) for section in sections]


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
    titles = [tex_blocks.inline(text, _LINE / 2) for text in (frame.title, frame.subtitle) if text]
    heading = r"\enspace$\cdot$\enspace ".join(titles) or r"\strut"
    clicks = (tex_blocks.source(click, _BESIDE_FIGURE if frame.beside else _LINE) for click in frame.clicks)
    body, before = _SPACING + "\n" + "\n\n\\pause\n".join(clicks), ""
    if frame.figure:
        # Set once, and outside the frame, which would otherwise read it again for each click.
        before = f"\\sbox{{\\symnltfigure}}{{{tex_blocks.picture(frame.figure)}}}\n"
        picture = f"{{\\centering{_picture(frame)}\\par}}"
        body = f"{_box('.56', body)}\\hfill\n{_box('.42', picture)}" if frame.beside else f"{body}\n\n{picture}"
    # Heights are estimates, so beamer shrinks a frame that turns out a little too tall.
    return f"{before}\\begin{{frame}}[shrink]\\frametitle{{{heading}}}\n{body}\n\\end{{frame}}"


def _picture(frame: _Frame) -> str:
    share = 1 if frame.beside else 1 - sum(frame.heights) / _HEIGHT
    room, grown = f"{share * _TRUE_HEIGHT:.1f}em", rf"{_GROWTH}\totalheight"
    sized = rf"\resizebox*{{!}}{{\ifdim{grown}>{room} {room}\else{grown}\fi}}{{\usebox{{\symnltfigure}}}}"
    fitted = tex_blocks.narrowed(sized, r".99\linewidth")
    return rf"\uncover<{max(1, len(frame.clicks))}->{{{fitted}}}"


def _box(share: str, inside: str) -> str:
    return f"\\begin{{minipage}}[t]{{{share}\\linewidth}}\\vspace{{0pt}}\\raggedright\n{inside}\n\\end{{minipage}}"
