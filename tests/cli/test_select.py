import json
from pathlib import Path

import pytest
import sympy


def test_select_chooses_without_the_test_data(run):
    line = "select ring.csv --max-degree 4 --max-updates 250 --format json"
    alone, tested = json.loads(run(line)), json.loads(run(f"{line} --test ring-test.csv"))
    assert alone["degree"] == tested["degree"] == 2 and alone["weights"] == tested["weights"]
    assert [row["d_tilde"] for row in tested["rows"]] == [0, 2, 5, 9, 14]
    assert tested["rows"][2]["e_out"] == tested["e_out"]


def test_select_separable(run):
    record = json.loads(run("select staff.csv --separable --format json"))
    rows = [sympy.Matrix([1, *w["point"]]) * w["sign"] * int(w["multiplier"]) for w in record["certificate"]]
    assert record["degree"] == 2 and rows and sum(rows, sympy.zeros(3, 1)).is_zero_matrix
    assert "above 1" in run("select staff.csv --separable --max-degree 1", 3)


def test_a_certificate_counts_rows_as_python_does(run):
    Path("f.csv").write_text("a,label\n\n0,O\n1,X\n")
    record = json.loads(run("select f.csv --separable --format json"))
    assert [(w["row"], w["line"]) for w in record["certificate"]] == [(0, 3), (1, 4)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("select ring.csv --separable --method svm", "no use with --separable"),
        ("select ring.csv --separable --phi 1,x1", "--phi has no use"),
        ("select ring.csv --method logistic --penalties a,1", "list of numbers"),
        ("select ring.csv --holdout 5 --consecutive", "--folds, --holdout and --validation"),
        ("select ring.csv --validation ring-test.csv --save ring-test.csv", "would destroy it"),
    ],
)
def test_refusals(run, line, message):
    assert message in run(line, 2)


def test_a_point_with_both_labels_is_reported_by_its_lines(run):
    Path("f.csv").write_text("a,b,label\n\n0,1,O\n1,1,X\n0,1,X\n")
    assert "f.csv, lines 3 and 5: no degree separates" in run("select f.csv --separable", 2)


@pytest.mark.parametrize("line", ["select staff.csv --max-degree 2", "select staff.csv --separable"])
def test_every_model_remembers_its_label_column(run, line):
    assert "in the column outcome" in run(f"{line} --save m.json")
    assert "in the column outcome" in run("classify --model m.json")


def test_a_validation_file_gives_what_fit_gives_as_e_out(run):
    options = "ring.csv --degree 4 --method least-squares --format json"
    rows = json.loads(run(f"select {options} --penalties 1e-2,10^3 --validation ring-test.csv"))["rows"]
    fits = [json.loads(run(f"fit {options} --penalty {penalty} --test ring-test.csv")) for penalty in (0.01, "10^3")]
    assert [(row["penalty"], row["e_val"]) for row in rows] == [(each["penalty"], each["e_out"]) for each in fits]


def test_a_bad_row_of_the_validation_file_is_reported_by_its_line(run):
    Path("v.csv").write_text("x1,x2,label\n\n0,0,1\n1,1,3\n")
    assert "v.csv, line 4: the label is 3" in run("select ring.csv --validation v.csv", 2)


def test_test_and_validation_points_have_their_own_sheets(cli, folder):
    import xlsxwriter

    with xlsxwriter.Workbook("two.xlsx") as book:
        for name, points in [("train", [(1, -1), (2, -1), (5, 1), (6, 1)]), ("test", [(0, 1), (7, 1), (8, 1)])]:
            sheet = book.add_worksheet(name)
            for row, cells in enumerate([("size", "label"), *points]):
                sheet.write_row(row, 0, cells)
    Path("test.csv").write_text("size,label\n0,1\n7,1\n8,1\n")
    first = ["two.xlsx", "--sheet", "train", "--degree", 1, "--method", "least-squares", "--format", "json"]
    for more in (["two.xlsx", "--test-sheet", "test"], ["test.csv"]):
        assert json.loads(cli("fit", *first, "--test", *more).out)["e_out"] == pytest.approx(1 / 3)
    chosen = json.loads(cli("select", *first, "--validation", "two.xlsx", "--validation-sheet", "test").out)
    assert chosen["rows"][0]["e_val"] == pytest.approx(1 / 3)
    for verb, option in [("fit", "--test"), ("select", "--validation")]:
        refused = cli(verb, *first, option, "two.xlsx")
        assert refused.status == 2 and f"{option}-sheet" in refused.err
    assert "--test-sheet" in cli("explore", "--data", "two.xlsx", "--sheet", "train", "--test", "two.xlsx").err
