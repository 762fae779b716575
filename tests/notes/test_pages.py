import re
import subprocess
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import symnlt
from symnlt import Document, Formula
from symnlt.notes.blocks import PageBreak, Table
from symnlt.notes.render import html
from symnlt.notes.render.presentation import mathml
from symnlt.notes.voice import Voice
from symnlt.teaching.exercise import USUAL, Exercise
from symnlt.teaching.handout import pages, stack

QUADRIC = "x^2+4y^2-4z^2-6x-16y-16z+5=0"
SIX = ["3(x_1+x_2-2)^2+(x_1-x_2-1)^2=5", "(y-3)^2=8x", "x^2+y^2<0.3", "x^2/16-y^2/9=1", "x/2+y=1", QUADRIC]
AWKWARD = r'100% of $$x_1$$ & \(y\) <script>alert("x")</script>'


@pytest.fixture
def typeset(folder, needs):
    """Compiles a source, checks that nothing runs off the page, and gives the text of each page."""

    def compiled(source):
        needs("pdflatex")
        needs("pdftotext")
        Path("main.tex").write_text(source, encoding="utf-8")
        run = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "main"], capture_output=True)
        assert run.returncode == 0, run.stdout[-1500:]
        assert b"Overfull" not in run.stdout
        return subprocess.run(["pdftotext", "main.pdf", "-"], capture_output=True).stdout.decode().split("\f")[:-1]

    return compiled


def test_the_solution_answers_what_was_asked_and_no_more():
    usual, foci = (symnlt.handout("x^2/25+y^2/9=1", ask=ask).text() for ask in (None, "foci"))
    assert "(-1, 0, 0, 1/25, 0, 1/9)" in usual
    assert "ellipse, +1 outside" in usual
    assert "foc" not in usual.lower()
    assert "25 - 9 = 16" in foci
    assert "(±4, 0)" in foci
    assert "w̃" not in foci


def test_weights_that_are_given_are_not_asked_for():
    text = symnlt.handout(symnlt.from_weights("0.6,-1,-2", phi="1,x1^2,x2^2"), copy="questions").text()
    assert "(0.6, -1, -2)" in text
    assert "Find the weights" not in text
    assert "Total: 2 points" in text


def test_a_familys_foci_are_given_for_each_range():
    rows = symnlt.handout("x^2/(10-k)+y^2/(k-2)=1", ask="foci", copy="answers").blocks[-1].rows
    assert [when.text for (when,), _ in rows] == ["k < 2", "2 < k < 6", "k = 6", "6 < k < 10", "k > 10"]
    # c² is the difference of the denominators.
    assert [str(foci[0]) for _, foci in rows] == 2 * ["(±√(12 - 2k), 0)"] + ["(0, 0)"] + 2 * ["(0, ±√(2k - 12))"]


def test_six_answers_fit_one_page(typeset):
    (page,) = typeset(symnlt.handout(SIX, copy="answers", title="Key").latex(standalone=True))
    assert "hyperboloid of one sheet" in page
    assert "Expand" not in page


def test_the_students_copy_instructs_once_and_keeps_each_question_with_its_blanks(typeset):
    sheets = typeset(symnlt.handout(SIX, copy="questions", points=2.5).latex(standalone=True))
    whole = " ".join(" ".join(sheets).split())
    assert whole.count("Find the weights") == whole.count("Student ID") == whole.count("Total: 15 points") == 1
    assert whole.count("2.5 points") == 6
    assert not re.search("ellipse|parabola|hyperbol|circle", whole)
    assert all(sheet.count("Exercise") == sheet.count("+1 lies") > 0 for sheet in sheets)


def test_a_figure_that_moves_to_the_next_page_is_not_left_alone_there(typeset):
    filler = Document.join(Document.prose(f"Line {number}.") for number in range(46))
    figure = Document.prose("Its picture:") + Document.figure("xy=1", beside=True)
    _, second = typeset((filler + figure + Document.heading("Next") + Document.prose("More.")).latex(standalone=True))
    assert "Its picture" in second
    assert "Next" in second


def test_each_student_starts_a_page(typeset):
    def sheet(code):
        exercise = Exercise(symnlt.derive("xy=1"), USUAL, Fraction(4), "Own words & 100%.", code)
        return pages([exercise], "questions", Voice(), title="Quiz")

    for page, code in zip(
        typeset(stack(map(sheet, ["K7A", "M2B"])).latex(standalone=True)), ["K7A", "M2B"], strict=True
    ):
        assert all(part in page for part in ("Quiz", "Name", f"Code {code}", "4 points", "Own words & 100%."))


def test_slides_fit_and_keep_the_answer_for_later(typeset):
    source = (symnlt.handout([SIX[0], QUADRIC]) + symnlt.explain("(x+2y-3)^11=1")).latex(standalone=True, slides=True)
    slides = typeset(source)
    assert "Find the weights" in slides[0]
    assert "Conclusion" not in slides[0]
    assert source.index("Find the weights") < source.index(r"\pause") < source.index("Bring everything")
    shrunk = re.findall(r"shrunk by a factor of ([0-9.]+)", Path("main.log").read_text(errors="replace"))
    assert all(float(percent) < 15 for percent in shrunk)
    result = next(frame for frame in source.split(r"\begin{frame}") if "Conclusion: ellipse" in frame)
    assert r"\usebox" in result.partition(r"\end{frame}")[0]


def test_a_fragment_fits_one_column_of_two(typeset):
    parts = [symnlt.handout(SIX[:2]), symnlt.explain(QUADRIC), symnlt.explain("Ax^2+Bxy+Cy^2+Dx+Ey+F=0")]
    fragment = Document.join([*parts, Document.table(["n", "square"], [[n, n * n] for n in range(90)])]).latex()
    packages = fragment.splitlines()[0].removeprefix("% Needs: ")
    text = typeset(f"\\documentclass[twocolumn]{{article}}{packages}\\begin{{document}}\n{fragment}\\end{{document}}")
    assert "7921" in text[-1]


def test_the_weights_in_a_table_are_all_of_one_size():
    for standalone in (True, False):
        source = symnlt.handout(QUADRIC, ask="weights", figures=False).latex(standalone=standalone)
        assert "$5$ & $-6$ & $-16$ & $-16$ & $1$" in source


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_markdown_leaves_the_mathematics_as_it_is(lang):
    odd = Document.prose("A set", Formula("", r"\{a\,|\,\tilde{w}_{0} < b * c\}"), "s", Formula("", r"\tilde{w}_{1}"))
    page = symnlt.handout([*SIX, "x^2/(|k|-2)+y^2=1"], ask="weights,side,foci", figures=False, lang=lang) + odd
    text = page.markdown()
    assert r"\operatorname" not in text
    for token in MarkdownIt().enable("table").parse(text):
        if token.type == "inline" and not token.content.startswith("$$"):
            assert {child.type for child in token.children} <= {"text"}
            read = "".join(child.content for child in token.children)
            assert re.findall(r"(?:^|(?<=[ (]))\$[^$ ](?:[^$]*[^$ ])?\$(?!\w)", read) == re.findall(
                r"\$.*?\$", token.content
            )


class Elements(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found, self.words = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data


@pytest.mark.parametrize(("lang", "kind"), [("en", "parabola"), ("zh", "抛物线")])
def test_a_web_page_needs_nothing_else(lang, kind, cli, folder):
    assert cli("notes", *SIX[1:3], "--title", AWKWARD, "--lang", lang, "-o", "notes.html").status == 0
    source = Path("notes.html").read_text(encoding="utf-8")
    page = Elements(source)
    assert AWKWARD in page.words
    assert not [tag for tag, given in page.found if tag in ("script", "link") or {"src", "href"} & set(given)]
    figures = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", source, re.DOTALL)]
    assert [figure.get("role") for figure in figures] == ["img", "img"]
    assert kind in figures[0].findtext("{*}title").lower()
    assert all("\\" not in "".join(ElementTree.fromstring(m).itertext()) for m in re.findall("<math.*?</math>", source))


@pytest.mark.parametrize(
    "arguments",
    [
        ["derive", "xy=1", "--steps"],
        ["classify", "x^2+kxy+y^2=1", "--steps"],
        ["price", "--dim", "2", "--degree", "3", "--steps"],
        ["intersect", "x^2+y^2=4", "y=x"],
        ["transform", "--degree", "2", "--point", "1,2"],
    ],
)
def test_other_verbs_write_web_pages(arguments, cli, folder):
    assert cli(*arguments, "-o", "page.html").status == 0
    page = Elements(Path("page.html").read_text(encoding="utf-8"))
    assert "math" in dict(page.found)
    assert "\\" not in page.words


def test_mathml_keeps_text_as_text_and_matrices_whole():
    matrix = ElementTree.fromstring(mathml(r"\begin{pmatrix}1 & -2 \\[4pt] 3 & 4\end{pmatrix} \text{<b>}"))
    assert ["".join(cell.itertext()) for cell in matrix.iterfind(".//{*}mtd")] == ["1", "−2", "3", "4"]
    assert matrix.findtext(".//{*}mtext") == "<b>"


def test_html_for_a_site_that_sets_tex():
    exercise = Exercise(symnlt.derive("x^2<y"), text=AWKWARD)
    blocks = [*exercise.question(Voice()), exercise.figure(Voice())]
    piece = html.render(blocks, tex=True, image=lambda scene: "f.svg")
    assert r"x^{2} &lt; y" in piece
    assert piece.count(r"\(") == piece.count(r"\)") == 4  # the equation, w̃, Φ and +1, and none of the teacher's
    assert "$$" not in piece
    assert AWKWARD in Elements(piece).words
    assert "parabola" in dict(Elements(piece).found)["img"]["alt"].lower()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--ask", "colour"], "colour"),
        (["--points", "0"], "points"),
        (["--points", "nan"], "points"),
        (["--questions-only", "--answers-only"], "two documents"),
        (["--slides", "-o", "slides.md"], "slides are LaTeX"),
    ],
)
def test_what_cannot_be_done_is_refused(options, cause, cli, folder):
    status, out, err = cli("notes", "xy=1", *options)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_square_that_is_given_complete_is_not_opened_and_completed_again():
    given, opened = (symnlt.handout(text, ask="vertex").text() for text in ("(x-1)^2+4y^2=9", "x^2-2x+4y^2=8"))
    assert "2x" not in given
    assert "(x² - 2x + 1)" in opened
    assert given.endswith("Vertices  (-2, 0); (4, 0)\n")


def test_one_bad_equation_does_not_cost_the_rest(cli):
    status, out, err = cli("notes", "x^2+y^2=k (k>1, k<0)", "xy=1", "--answers-only")
    assert status == 2
    assert "equation 1" in err
    assert "hyperbola" in out


def long_table(rows):
    cells = tuple(tuple((cell,) if cell else () for cell in row) for row in rows)
    return Table(tuple((name,) for name in ("Code", "Words")), cells)


def test_a_long_table_leaves_no_row_alone_on_a_page(typeset):
    tables = [long_table([f"r{n}", "entry"] for n in range(count)) for count in range(52, 64)]
    texts = typeset(Document(tuple(block for table in tables for block in (table, PageBreak()))).latex(standalone=True))
    assert len(texts) > len(tables) and min(page.count("entry") for page in texts) == 3


def test_a_table_keeps_a_code_whole_and_a_row_with_those_that_continue_it(typeset):
    rows = [["WMQMW-2", "many words " * 30], ["", "closing"]] * 30
    texts = typeset(Document((long_table(rows),)).latex(standalone=True))
    assert [page.count("WMQMW-2") for page in texts] == [page.count("closing") for page in texts]
