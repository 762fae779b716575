import csv
import io

import numpy as np
from hypothesis import given, strategies as st

from symnlt.data.writing import csv_lines, to_digits


@given(st.lists(st.tuples(st.floats(allow_nan=False), st.text('a1 ,"=-é', min_size=1)), min_size=1, max_size=5))
def test_many_rows_are_written_as_few_are(rows):
    columns = [np.array(column) for column in zip(*rows, strict=True)]
    few = csv_lines(columns)
    assert csv_lines([np.tile(column, 501) for column in columns]) == few * 501
    assert [float(row[0]) for row in csv.reader(io.StringIO(few.decode()))] == columns[0].tolist()


def test_ten_digits_are_those_that_python_prints():
    values = np.random.default_rng(0).normal(size=2000) * 10.0 ** np.arange(-100, 100).repeat(10)
    assert to_digits(values, 10).tolist() == [float(f"{value:.10g}") for value in values]
