"""Which line is the header, and what its names say when they carry more than a variable's name."""

import pandas as pd
import pytest

from symnlt.data.arrays import arranged
from symnlt.data.datafile import read_data
from symnlt.data.roles import Wanted
from symnlt.errors import SymnltError


@pytest.fixture
def read(tmp_path):
    def read(text, variables="xy", **wanted):
        (tmp_path / "f.csv").write_text(text, encoding="utf-8")
        return read_data(tmp_path / "f.csv", Wanted(variables, **wanted))

    return read


@pytest.mark.parametrize(
    "head",
    [
        *["y,x\ncm,mm", "y,x\nm/s²,furlongs", "y,x\n万元,年", "# y,x\n# kg,°C", "y,x\n---,---", "Ann,Lee\ny,x"],
        *["y,x\n# first,second", "Y (cm),X (cm)\n%,%"],
    ],
)
def test_units_and_titles_do_not_replace_the_header(read, head):
    assert read(head + "\n2,1\n4,3\n").X.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("header", ["name,x,y", "name,height,weight"])
@pytest.mark.parametrize("row", ["Ann,absent,absent", "Ann,absent,ill", "Ann,缺考,缺考", "Ann,,", "Ann", "Ann,-,-"])
def test_a_first_row_without_its_numbers_is_an_error(read, header, row):
    with pytest.raises(SymnltError, match="line 2, column 2"):
        read(f"{header}\n{row}\nBob,1,0\nCy,2,2\nDi,1,1\n")


@pytest.mark.parametrize("variables", [["x", "y"], ["x1", "x2"]])
@pytest.mark.parametrize(
    "header",
    [
        "Y (cm),X (cm)",
        "y_pos,x_pos",
        "y坐标,x坐标",
        "纵坐标,横坐标",
        "posY,posX",
        "y/cm,x/cm",
        "y_mm,x_mm",
        "x2 [m],x1 [s]",
        "x(2),x(1)",
    ],
)
def test_a_name_wins_with_its_unit_too(read, header, variables):
    frame = pd.DataFrame([[2, 1]], columns=header.split(","))
    assert read(f"{header}\n2,1\n", variables).X.tolist() == arranged(frame, 2, variables).tolist() == [[1, 2]]


@pytest.mark.parametrize("header", ["gaze_y,gaze_x", "accelY,accelX", "age,x in mm", "f2 (cm),f1 (cm)", "y方向,x方向"])
def test_a_name_that_speaks_against_its_place_is_refused(read, header):
    with pytest.raises(SymnltError, match=r"by name|not in the order"):
        read(f"{header}\n2,1\n")
    with pytest.raises(SymnltError, match=r"by name|not in the order"):
        arranged(pd.DataFrame([[2, 1]], columns=header.split(",")), 2, ["x", "y"])


@pytest.mark.parametrize("header", ["gaze_x,gaze_y", "x_min,x_max", "year,pay", "age (years),tax"])
def test_other_names_go_by_position(read, header):
    assert read(f"{header}\n1,2\n").X.tolist() == [[1, 2]]


def test_the_header_is_the_line_with_the_names_that_are_sought(read):
    assert read("Run 3,Ann\nt,s\n2,1\n", ["s", "t"]).X.tolist() == [[1, 2]]  # though t and s could be units
    assert read("pay,year\nUSD,AD\n2,1\n", ["x1", "x2"], fitted=["year", "pay"]).X.tolist() == [[1, 2]]


def test_two_names_are_no_labels_unless_a_fit_has_no_others(read):
    text = "name,x,y\nAnn,0,1\nBob,2,3\nAnn,4,5\n"
    assert read(text).y is None
    assert read(text, (), labelled=True).y.tolist() == ["Ann", "Bob", "Ann"]
