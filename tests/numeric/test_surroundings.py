"""What the process around a classifier may do to it, and what a fit must not do to the process."""

import os
import subprocess
import sys

import pytest
import scipy.linalg  # noqa: F401  whose BLAS is limited too
from threadpoolctl import threadpool_info, threadpool_limits

from symnlt.numeric.threads import one_blas_thread


def run(program, **environment):
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, env=os.environ | environment, timeout=100
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("setup", "environment"), [("sys.modules['numba'] = None", {}), ("", {"NUMBA_DISABLE_JIT": "1"})]
)
def test_without_numba_it_carries_on(setup, environment):
    program = f"""import sys, symnlt
{setup}
h = symnlt.lambdify("x^2+y^2=1", compiled=True)
print([h.sign([[0, 0], [0.6, 0.8], [1, 1]]).tolist() for _ in range(2)])
"""
    assert run(program, **environment) == "[[-1, 0, 1], [-1, 0, 1]]\n"


def test_overlapping_limits_give_blas_its_threads_back():
    def threads():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        before, first, second = threads(), one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        during = threads()
        second.__exit__(None, None, None)
        assert (during, threads()) == ({1}, before)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_child_forked_while_another_thread_works_is_free():
    program = """import os, signal, threading, flint, sympy
from symnlt.exact import balls, signs
held, done = threading.Event(), threading.Event()
def hold():
    with balls.precision(9999):
        held.set(), done.wait()
threading.Thread(target=hold).start()
held.wait()
if not os.fork():
    signal.alarm(20)
    print(signs.sign(sympy.pi - 3), flint.ctx.prec, flush=True)
    os._exit(0)
os.wait(), done.set()
"""
    assert run(program) == "1 53\n"


def test_a_thread_that_outlives_the_main_one_can_still_share_out_work():
    program = """import threading
from symnlt.numeric.threads import in_blocks
def late(seen=[]):
    threading.main_thread().join()
    in_blocks(lambda rows: seen.append(rows.start), range(4), 2)
    print(sorted(seen))
threading.Thread(target=late).start()
"""
    assert run(program) == "[0, 1, 2, 3]\n"
