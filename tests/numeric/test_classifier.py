"""What a Classifier takes, and where it runs."""

import os
import pickle
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp

import symnlt
from symnlt import SymnltError
from symnlt.numeric import evaluation, threads

engines = pytest.mark.parametrize("compiled", [False, True], ids=["numpy", "kernel"])
X = np.random.default_rng(0).uniform(-2, 2, (600_000, 2))
LABELS = np.where(X[:, 0] ** 2 + 2 * X[:, 1] > 1, 1, -1)


def classifier(equation="x^2+2y=1", **options):
    return symnlt.lambdify(symnlt.derive(equation), **options)


def run(script, **environment):
    command = [sys.executable, "-W", "ignore", "-c", script]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=120)


@engines
def test_any_layout(compiled):
    h, some = classifier(compiled=compiled), X[:1001]
    unaligned = np.frombuffer(b"\0" + some.tobytes(), offset=1).reshape(-1, 2)
    for points in (some.tolist(), np.asfortranarray(some), np.repeat(some, 2, axis=1)[:, ::2], unaligned):
        assert (h.predict(points) == LABELS[:1001]).all()
    assert (h.predict(some[::-1]) == LABELS[1000::-1]).all()
    for size in (1, 31, 32, 33, 2049, 4097):
        assert (h.predict(X[:size]) == LABELS[:size]).all()


@pytest.mark.parametrize("dim", [1, 2, 3, 4, 5, 8, 11])
@pytest.mark.parametrize("unused", [False, True])
def test_the_kernel_finds_each_column_of_any_view(dim, unused):
    """Small whole numbers make NumPy's own scores exact, and put many rows on the boundary, in the last tile too."""
    random = np.random.default_rng(dim)
    weights = random.integers(1, 4, dim) * random.choice([-1, 1], dim)
    weights[dim // 2] *= not unused or dim == 1
    h = symnlt.lambdify(symnlt.from_weights([0, *weights], phi=symnlt.FeatureMap.polynomial(dim, 1)), compiled=True)
    for count in (65, 2049, 6200):
        table = random.integers(-9, 10, (count, 2 * dim + 1)).astype(float)
        windows = np.lib.stride_tricks.sliding_window_view(table.ravel(), dim)
        for view in (
            table[:, :dim].copy(),
            table[:, :dim].copy(order="F"),
            table[:, 1 : dim + 1],
            table[:, 1::2],
            table[::-1, dim:0:-1],
            windows[:: max(1, dim - 1)][:count],
            np.broadcast_to(table[0, :dim], (count, dim)),
        ):
            assert (h.sign(view) == np.sign(view @ weights)).all()


def test_a_fault_in_any_thread_reaches_the_caller():
    caller, failed = threading.get_ident(), threading.Event()

    def task(rows):
        if threading.get_ident() != caller:
            failed.set()
            raise ZeroDivisionError
        failed.wait(20)

    with pytest.raises(ZeroDivisionError):
        threads.in_blocks(task, range(4), 2)


def test_one_point_and_none():
    h = classifier()
    assert h.predict((1, 1)).tolist() == [1]
    assert h.predict([]).shape == h.decision_function(np.empty((0, 2))).shape == (0,)
    assert h.sign(np.array([[True, False]])).tolist() == [0]
    assert symnlt.lambdify(symnlt.derive("x^2=1", dim=1)).sign([0, 1, 2]).tolist() == [-1, 0, 1]


@pytest.mark.parametrize(
    ("equation", "points"),
    [
        ("x=2^53+1+2y-1", [[2**53 + 1, 0.5]]),
        ("x=10^30+1+y", [[10**30 + 1, 0]]),
        ("x=2^63+2+y", [[2**63 + 1, -1]]),
        ("x=y", [[np.float32(0.1), 0.1]]),
        ("x=y", [np.array([0.1, 0.1], np.float32), np.array([0.3, 0.3])]),
        ("3x=10y", [[Fraction(1, 3), Decimal("0.1")], [sp.Rational(1, 3), 0.1]]),
        ("x=y", pd.DataFrame({"a": np.float32([0.1, 3e-30]), "b": [0.1, 3e-30]})),
        ("x=y", pd.DataFrame({"a": np.float16([0.1]), "b": np.float32([0.1])})),
        ("x=2^53+2y", pd.DataFrame({"a": [2**53 + 1], "b": [0.5]})),
        ("x=2y", pd.DataFrame({"a": pd.array([1], "Int64"), "b": pd.array([0.5], "Float32")})),
        ("x=2y", pd.DataFrame({"y": [1], "x": [2]})),
    ],
)
def test_each_number_keeps_its_value(equation, points):
    assert classifier(equation).sign(points).tolist() == [0] * len(points)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([[1, 2, 3]], "needs 2 coordinates (x, y), but X has 3"),
        (np.ones((2, 5)), "Transpose"),
        (np.ones((2, 2, 2)), "its shape is (2, 2, 2)"),
        ([[1, 2], [3]], "row 1 has length 1"),
        ([[1, 2], [3, None]], "row 1, column 1"),
        ([[1, 2], ["3", 4]], "row 1, column 0"),
        (np.array([[1j, 2]]), "real numbers"),
        (np.ma.array([[1, 2], [3, 4]], mask=[[0, 0], [0, 1]]), "row 1"),
        (pd.DataFrame({"a": [1, 2], "b": ["u", "v"]}), "column 'b'"),
        (pd.DataFrame({"a": [1, 2], "b": pd.array([1, None], "Int64")}), "row 1"),
        ("points.csv", "real numbers"),
    ],
)
def test_refusals(points, message):
    with pytest.raises(SymnltError) as refusal:
        classifier().predict(points)
    assert message in str(refusal.value)


@engines
@pytest.mark.parametrize("equation", ["x^2+2y=1", "x=1", "(x-10^8)^2+y=1"])
@pytest.mark.parametrize(("bad", "word"), [(np.nan, "NaN"), (-np.inf, "infinite")])
def test_the_first_bad_row_is_named(equation, bad, word, compiled):
    points = X + 1e8 * ("10^8" in equation)
    points[[290_001, 310_000], 1] = bad
    with pytest.raises(SymnltError, match=rf"row 290001, column 1 .* is {word}"):
        classifier(equation, compiled=compiled).predict(points)


def test_an_unset_parameter_is_named():
    with pytest.raises(SymnltError, match="k has no value"):
        classifier("x^2+ky^2=1")
    assert symnlt.lambdify(symnlt.derive("x^2+ey^2=1").subs({"e": 3}))(1, 1) == 3


def test_calling_broadcasts():
    h = classifier()
    assert h(np.arange(3)[:, None], [0, 0.5]).tolist() == [[-1, 0], [0, 1], [3, 4]]
    assert isinstance(h(0.6, 0.32), float)
    assert h(0.6, 0.32) == h(np.float32(0.6), 0.32) == 0
    assert classifier("0x+0y+2")(np.zeros((2, 3)), 1).tolist() == [[2] * 3] * 2
    with pytest.raises(SymnltError, match="one argument for each variable"):
        h(X)
    with pytest.raises(SymnltError, match="do not broadcast"):
        h([1, 2], [1, 2, 3])


@engines
def test_terms_that_are_not_polynomials(compiled):
    boundary = symnlt.from_weights([-1, 2, 0.5, 0], phi="1, |x1-x2|, x2 exp(x1), ln(x1)")
    h, (a, b) = symnlt.lambdify(boundary, compiled=compiled), X[:5000].T
    assert np.allclose(h(a, b), -1 + 2 * abs(a - b) + 0.5 * b * np.exp(a), rtol=1e-9)
    with pytest.raises(SymnltError, match=r"row 5000 .* exp\(x1\) is infinite"):
        h.predict([*X[:5000].tolist(), [1000, 1]])


def test_it_pickles_and_prints():
    h = classifier(threads=1)
    h.predict(X[:10])
    copy = pickle.loads(pickle.dumps(h))
    assert (copy, copy.threads) == (h, 1)
    assert (copy.predict(X[:99]) == LABELS[:99]).all()
    assert repr(h) == "<Classifier h(x) = sign(-1 + 2y + x²)>"


@engines
def test_a_memory_map_streams(tmp_path, compiled):
    np.save(tmp_path / "X.npy", np.tile(X.astype(np.float32), (8, 1)))
    mapped, h = np.load(tmp_path / "X.npy", mmap_mode="r"), classifier(compiled=compiled, threads=1)
    h.predict(mapped[:99])
    tracemalloc.start()
    answers = h.predict(mapped)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - answers.nbytes < 6e6 < mapped.nbytes / 5
    assert (answers.reshape(8, -1) == LABELS).mean() > 0.99999


@engines
def test_from_several_threads(compiled):
    h = classifier(compiled=compiled)
    with ThreadPoolExecutor(6) as pool:
        assert all((answers == LABELS).all() for answers in pool.map(h.predict, [X] * 6))


def test_the_thread_limit(monkeypatch):
    started, start = [], threads.start_new_thread
    monkeypatch.setattr(threads, "start_new_thread", lambda *call: started.append(start(*call)))
    classifier(compiled=True, threads=1).predict(X)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    classifier(compiled=True).predict(X)
    assert not started
    assert threads.thread_limit() == 1
    classifier(compiled=True, threads=2).predict(X)
    assert len(started) == 1
    with pytest.raises(SymnltError, match="threads must be"):
        classifier(threads=0)


def test_the_kernel_waits_until_it_pays():
    loader = evaluation._Loader()
    loaded = [loader.kernel_for(0.05, None) is not None for _ in range(20)]
    assert loaded == sorted(loaded)
    assert 2 < loaded.index(True) < 15
    assert evaluation._Loader().kernel_for(10, None) is not None
    assert loader.kernel_for(10, False) is None


SETUP = """
import os, sys, numpy, symnlt
X = numpy.ones((10**6, 2))
h = symnlt.lambdify(symnlt.derive("x^2+y^2=1"), compiled={compiled})
assert h.predict(X).all()
"""


def test_a_small_job_leaves_numba_alone():
    assert run(SETUP.format(compiled=None) + "print('numba' in sys.modules)").stdout == "False\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_after_fork_and_with_nowhere_to_cache():
    script = SETUP.format(compiled=True) + "if os.fork(): os.wait()\nprint(h.predict(X).sum(), flush=True)"
    result = run(script, NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator", NUMBA_CACHE_DIR="")
    assert result.stdout == "1000000\n" * 2, result.stderr


def test_on_a_dask_cluster():
    import dask.array
    from distributed import Client, LocalCluster

    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster):
        blocks = dask.array.from_array(X[:40_000], chunks=(10_000, 2))
        labels = blocks.map_blocks(classifier().predict, drop_axis=1, dtype=int).compute()
    assert (labels == LABELS[:40_000]).all()
