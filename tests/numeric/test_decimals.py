from fractions import Fraction

import numpy as np
import pytest

from symnlt.data.decimals import shortest, value, widened

random = np.random.default_rng(0)
FLOATS = {
    "every float16": np.arange(2**16, dtype=np.uint16).view(np.float16),
    "float32 of any bits": random.integers(0, 2**32, 10_000, dtype=np.uint32).view(np.float32),
    "float64 of any bits": random.integers(0, 2**64, 5_000, dtype=np.uint64).view(np.float64),
    "ordinary": random.normal(size=5_000),
    "typed": random.normal(size=2_000).round(3),
    "powers of two": 2.0 ** np.arange(-1074, 1024),
    "powers of ten": 10.0 ** np.arange(-323, 309),
    "subnormal": np.arange(500) * 5e-324,
    "ties": random.uniform(1e14, 1e17, 3_000),
}


@pytest.mark.parametrize("kind", FLOATS)
def test_the_decimal_is_the_one_that_prints(kind):
    x = FLOATS[kind][np.isfinite(FLOATS[kind])]
    with np.errstate(over="ignore"):
        gaps = np.minimum(abs(np.spacing(x)), np.finfo(x.dtype).max).tolist()
    for number, gap, digits, places, excess in zip(x, gaps, *(part.tolist() for part in shortest(x)), strict=True):
        printed = Fraction(str(number))
        assert value(digits, places) == printed
        assert abs(float(printed - Fraction(float(number))) - excess) <= gap * 2**-40 + 5e-324


@pytest.mark.parametrize("kind", ["every float16", "float32 of any bits"])
def test_widening_keeps_the_decimal(kind):
    with np.errstate(invalid="ignore"):
        assert np.array_equal(widened(FLOATS[kind]), [float(str(x)) for x in FLOATS[kind]], equal_nan=True)
