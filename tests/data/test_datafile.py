import csv
import io
from fractions import Fraction

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given, settings, strategies as st

from symnlt.data.cells import split
from symnlt.data.datafile import read_data
from symnlt.data.roles import Wanted
from symnlt.errors import SymnltError

X, Y = [[0.5, -1.25], [2, 300], [-0.125, 4]], [1, -1, 1]
BODY = "0.5,-1.25,1\n2,300,-1\n-0.125,4,1\n"
PLAIN = "a,b,c\n" + BODY


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text, **options):
        (tmp_path / "f.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        return read_data("f.csv", **options)

    return read


WITH_HEADER = {
    "plain": PLAIN,
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + PLAIN,
    "no last line end": PLAIN.strip(),
    "blank lines": "\n" + PLAIN.replace("\n", "\n \n") + ",,\n",
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": PLAIN.replace(",", "\t").replace(".", ","),
    "quoted decimal commas": 'a,b,c\n"0,5","-1,25",1\n2,300,-1\n"-0,125",4,1\n',
    "blanks": PLAIN.replace(",", "    ").replace("\n", " \n  "),
    "tabs that align": "a\tb\tc\n0.5\t\t-1.25\t1\n2\t\t\t300\t-1\n-0.125\t4\t\t1\n",
    "spaces after commas": PLAIN.replace(",", ", "),
    "a separator ends each line": PLAIN.replace("\n", ",\n"),
    "minus signs": PLAIN.replace("-", "−"),
    "exponents": PLAIN.replace("300", "3.0E+02"),
    "title": "Homework 3, part 2\n\n" + PLAIN,
    "title from a spreadsheet": "Homework,,\nRows,3,\n,,\n" + PLAIN,
    "title of as many words": "My three points\n" + PLAIN.replace(",", " "),
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "units": "a,b,c\n(m),[kg],\n" + BODY,
    "units for some": "a,b,c\n,EUR,\n" + BODY,
    "groups above the names": "input,input,output\n" + PLAIN,
    "savetxt": "# " + PLAIN,
    "savetxt with blanks": "# " + PLAIN.replace(",", " "),
    "quotes after blanks": 'a, "b" ,c\n' + BODY.replace("300", ' "300"'),
    "a title with a lone quote": 'The 5" pipes\n' + PLAIN,
    "full-width digits": PLAIN.replace("-1.25", "－１．２５"),
    "comments": PLAIN.replace("2,300", "# checked, 1, 2\n2,300"),
    "pandas' index": ",a,b,c\n0,0.5,-1.25,1\n1,2,300,-1\n2,-0.125,4,1\n",
    "R's row names": '"a" "b" "c"\n"1" 0.5 -1.25 1\n"2" 2 300 -1\n"3" -0.125 4 1\n',
}


@pytest.mark.parametrize("form", WITH_HEADER)
def test_one_table_however_it_was_saved(read, form):
    data = read(WITH_HEADER[form])
    assert (data.X.tolist(), data.y.tolist(), data.names, data.label_name) == (X, Y, ("a", "b"), "c")


@pytest.mark.parametrize("text", [BODY, "Points\n" + BODY, "Points,,\n" + BODY, BODY.replace(",", "  ")])
def test_no_header(read, text):
    data = read(text)
    assert (data.X.tolist(), data.y.tolist(), data.names) == (X, Y, ())


def test_what_is_passed_over_is_noted(read):
    assert read(PLAIN).notes == ()
    assert read("Title\n\n" + PLAIN + "# the end\n").notes == (
        "f.csv: skipped line 1 above the table.",
        "f.csv: skipped line 7 as a comment.",
    )


@pytest.mark.parametrize("header", ["", "a,b,c\n"])
@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize(
    "damaged", ["0.5,,1", "0.5,n/a,1", "NaN,NaN,1", "#N/A,2,1", "0.5,abc,1", "abc,def,1", "0.5,2", "1,2,3,4", "7"]
)
def test_a_damaged_row_is_never_taken_for_a_title(read, header, row, damaged):
    lines = (BODY * 2).splitlines()
    lines[row * 5 // 2] = damaged
    with pytest.raises(SymnltError, match=rf"^f.csv, line {row * 5 // 2 + 1 + bool(header)}, column \d"):
        read(header + "\n".join(lines))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN + "1,two,1", "line 5, column 2 ('b'): 'two' is not a number."),
        (PLAIN + "1,1_0,1", "line 5, column 2 ('b'): '1_0' is not a number."),
        (PLAIN + "1,1e999,1", "line 5, column 2 ('b'): '1e999' is infinite"),
        (PLAIN + "1,1e-999,1", "line 5, column 2 ('b'): '1e-999' is too small"),
        (PLAIN + "1,2,", "line 5, column 3 ('c'): the value is missing."),
        (PLAIN + "1,2,yes", "line 5, column 3 ('c'): 'yes' is not a number."),
        (PLAIN + '"1,234.5",2,1', "without thousands separators"),
        ('a,b\n"1,234",1\n5,-1\n', "line 2, column 1 ('a'): '1,234' may be 1234 or 1.234."),
        ("a;b\n1.234;1\n5,5;-1\n", "'5,5' has a comma, but '1.234' on line 2 has a point"),
        ('1,2,u\n3,4,"v\n5,6,u\n7,8,v\n', "line 2: a quote is left open"),
        ('p,1,2,"u\nq,3,4,v\nr,5,6,u"\n', "line 1: a quote is left open"),
        ("", "it is empty"),
        ("a,b,c\n", "no rows of numbers"),
        ("1\n2\n", "needs a column of labels"),
        ("a,b\n1,é\n".encode("latin-1"), "line 2: this is not UTF-8"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(SymnltError) as refusal:
        read(text)
    assert message in str(refusal.value)


def test_a_fault_far_down_keeps_its_line(read):
    seen = []
    with pytest.raises(SymnltError, match="line 120002, column 1"):
        read(PLAIN + BODY * 39999 + "x,1,1\n", progress=lambda done, total: seen.append((done, total)))
    assert len(seen) > 1
    assert seen[-1] == (120002, 120002)


def test_columns_by_name_or_number(read):
    text = "id,Kind,u,v\np1,big cat,1,2\np2,dog,3,4\n"
    for options in [{"columns": "v,u", "label": "kind"}, {"columns": [4, 3], "label": 2}, {"columns": "4-3"}]:
        data = read(text, **options)
        assert (data.X.tolist(), data.y.tolist(), data.names) == ([[2, 1], [4, 3]], ["big cat", "dog"], ("v", "u"))
    for options, message in [
        ({"columns": "u,w"}, "no column 'w'; it has columns 1 ('id'), 2 ('Kind'), 3 ('u'), 4 ('v')"),
        ({"label": 0}, "no column '0'"),
        ({"columns": "u,v", "label": "u"}, "both a coordinate and the label"),
        ({"columns": "u,3"}, "twice"),
    ]:
        with pytest.raises(SymnltError) as refusal:
            read(text, **options)
        assert message in str(refusal.value)


def test_known_variables_are_found_by_name(read):
    data = read("label,note,X_2,x₁\n1,,2,3\n0,ok,4,5\n", wanted=Wanted(["x1", "x2"]))
    assert (data.X.tolist(), data.y.tolist()) == ([[3, 2], [5, 4]], [1, 0])


def test_a_spare_column_is_a_label_only_if_it_looks_like_one(read):
    options = {"wanted": Wanted(["x1", "x2"])}
    assert read("1,2\n3,4\n", **options).y is None
    assert read(BODY, **options).y.tolist() == Y
    with pytest.raises(SymnltError, match="needs 2 coordinates"):
        read("1,0.5,2\n-1,3,4\n1,5,6\n", **options)


def test_a_quoted_cell_may_span_lines(read):
    data = read('note,a,b\n"seen\ntwice",1,2\n,3,4\n', columns="a")
    assert (data.X.tolist(), data.lines.tolist()) == ([[1], [3]], [2, 4])


def test_long_integers_stay_exact(read):
    data = read(f"{2**53 + 1},0.1,1\n3,2,0\n")
    assert data.X.tolist() == [[2**53 + 1, Fraction(1, 10)], [3, 2]]


def test_a_long_decimal_is_exact_unless_it_spells_a_float(read):
    cells = [
        "0.60000000000000000001",
        f"{0.6:.18e}",
        f"{0.6:.25f}",
        "0.6000000000000000000000",
        "-.6000000000000000001",
    ]
    X = read("a,c\n" + "".join(f"{cell},1\n" for cell in cells)).X
    assert X[:, 0].tolist() == [Fraction(6 * 10**19 + 1, 10**20), 0.6, 0.6, 0.6, -Fraction(6 * 10**18 + 1, 10**19)]


def test_one_name_over_decimal_commas_is_refused(read):
    with pytest.raises(SymnltError, match="'0,5' may be one number or two"):
        read("x\n0,5\n1,25\n2,75\n")
    assert read("# x\n0,1\n1,0\n2,1\n").X.tolist() == [[0], [1], [2]]


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PLAIN.encode())))
    assert read_data("-").X.tolist() == X


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1, max_size=6),
    st.sampled_from([(",", "."), (";", "."), (";", ","), ("\t", "."), (" ", ".")]),
    st.booleans(),
)
def test_any_floats_come_back(tmp_path_factory, points, marks, header):
    separator, mark = marks
    rows = [["a", "b"]] * header + [[repr(x).replace(".", mark) for x in point] for point in points]
    path = tmp_path_factory.getbasetemp() / "floats.csv"
    path.write_text("\n".join(map(separator.join, rows)))
    assert np.array_equal(read_data(path, Wanted(["x", "y"])).X, points)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text('01.,;\t "\n\n-e#x', max_size=30))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "noise.csv"
    path.write_text(text)
    try:
        data = read_data(path)
    except SymnltError as refusal:
        assert "noise.csv" in str(refusal)
    else:
        assert len(data.X) == len(data.y) > 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("year,pay,stayed\n2016,69,240,yes\n2017,53,570,no\n", "line 1: the header has 3 names, but the rows have 4"),
        ("id,pay,stayed\n1,69,240,yes\n2,53,570,no\n", "the header has 3 names"),
        ("year,pay,stayed,\n2016,69,240,yes\n2017,53,570,no\n", "column 4 has no name"),
        ("a\tb\tc\n7\t1\t2\t1\n8\t3\t4\t0\n", "the header has 3 names"),
        ("a,b,c,d\n" + BODY, "the header has 4 names, but the rows have 3"),
        (PLAIN + "1," * 20_000, "line 5: this row has 20,001 cells"),
    ],
    ids=lambda value: value[:20],
)
def test_a_header_must_fit_its_rows(read, text, message):
    with pytest.raises(SymnltError, match=message):
        read(text)


def test_a_header_that_looks_like_compressed_data(read):
    assert read("x^2,b,c\n" + BODY).names == ("x^2", "b")  # zlib's streams begin with x^


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.lists(st.text('ab1,;"\n é', max_size=6), min_size=2, max_size=2), min_size=1, max_size=4))
def test_text_is_split_as_the_standard_library_wrote_it(rows):
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    try:
        cells = split(written.getvalue(), "f.csv", ",")
    except SymnltError as refusal:
        assert "quote is left open" in str(refusal) and any("\n" in cell for row in rows for cell in row)
    else:
        assert cells.text.rows() == [(a.strip(), b.strip()) for a, b in rows if (a + b).strip()]


@pytest.fixture
def workbook(tmp_path):
    def workbook(corner=(0, 0), **sheets):
        with xlsxwriter.Workbook(tmp_path / "f.xlsx") as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for place, row in enumerate(rows):
                    sheet.write_row(corner[0] + place, corner[1], row)
        return tmp_path / "f.xlsx"

    return workbook


def test_a_workbook(workbook):
    rows = [["Title"], [], ["a", "b", "c"], [0.5, "-1.25", True], [2, 300, False], [], [-0.125, 4, True]]
    data = read_data(workbook((1, 2), empty=[], points=rows))
    assert (data.X.tolist(), data.y.tolist(), data.names) == (X, ["True", "False", "True"], ("a", "b"))
    assert data.lines.tolist() == [5, 6, 8]
    assert any("skipped row 7 as empty" in note for note in data.notes)


def test_a_workbooks_refusals(workbook, tmp_path):
    both = workbook(good=[[1, 2, 1]], bad=[[1, 2, 1], [3, None, 0]])
    assert read_data(both, sheet="GOOD").X.tolist() == [[1, 2]]
    for sheet, message in [(None, "several sheets.*sheet="), ("other", "no sheet 'other'"), ("bad", "row 2, column 2")]:
        with pytest.raises(SymnltError, match=message):
            read_data(both, sheet=sheet)
    with pytest.raises(SymnltError, match="reaches to XFD1048576"):
        read_data(workbook((2**20 - 1, 2**14 - 1), far=[[1]]))
    (tmp_path / "text.xlsx").write_text(PLAIN)
    with pytest.raises(SymnltError, match="is no workbook"):
        read_data(tmp_path / "text.xlsx")
