"""Polynomials are built from known roots."""

import math

from flint import fmpq, fmpq_poly
from hypothesis import given, settings, strategies as st

from symnlt.exact.isolation import roots

numbers = st.builds(
    lambda whole, part, power: whole + fmpq(part, 3) * fmpq(10) ** power,
    st.sampled_from([0, 1, -1, fmpq(1, 2), 10**12]),
    st.integers(-3, 3),
    st.integers(-40, 5),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(numbers, max_size=7), numbers, st.sampled_from([None, 1]))
def test_clustered_and_repeated_roots_are_each_found_once(known, near, bound):
    x = fmpq_poly([0, 1])
    f = math.prod((x - root for root in known), start=(x - near) ** 2 + fmpq(1, 10**90))
    expected = sorted(root for root in set(known) if bound is None or abs(root) <= bound)
    for found, root in zip(roots(f, 200, bound), expected, strict=True):
        assert abs(found - root) * 2**200 <= abs(root)
