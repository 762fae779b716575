import runpy
from pathlib import Path

import pytest

pytest.importorskip("resource", reason="the caps on time and memory need POSIX")
FUZZING = runpy.run_path(str(Path(__file__).parent.with_name("fuzzing_quizzes.py")))


@pytest.mark.parametrize("reader", FUZZING["TARGETS"])
def test_every_input_ends_in_a_result_or_a_refusal(reader):
    outcomes, faults = FUZZING["fuzz"](reader, 400)
    assert faults == []
    assert outcomes["result"]
