import pytest

import symnlt

ELLIPSE = symnlt.derive("2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1")
CIRCLE = symnlt.derive("3x^2+3y^2-(x-y)^2=5")


@pytest.mark.parametrize(
    ("boundary", "answer", "verdict", "detail"),
    [
        (ELLIPSE, "33,-20,-4,3,2,3", "correct", None),
        (ELLIPSE, "33,-20,-4,3,2,3,0,0,0,0", "correct", None),
        (ELLIPSE, "16.5,-10,-2,1.5,1,1.5", "same classifier", None),
        (ELLIPSE, "-33,20,4,-3,-2,-3", "labels swapped", None),
        (ELLIPSE, "33,-20,-4,2,3,3", "different order", "x1x2 first"),
        (ELLIPSE, "66,-40,-8,6,6,4", "different order", "x1x2 last"),
        (ELLIPSE, "3,2,3,-20,-4,33", "different order", "textbook A…F"),
        (ELLIPSE, "34,-20,-4,3,2,3", "wrong", "right side not moved"),
        (ELLIPSE, "35,-20,-4,3,2,3", "wrong", "right side not negated"),
        (ELLIPSE, "24,-14,2,2,0,2", "wrong", "factor dropped"),
        (ELLIPSE, "33,-20,-4,3,1,3", "wrong", "cross term halved"),
        (ELLIPSE, "33,20,-4,3,2,3", "wrong", "signs"),
        (ELLIPSE, "33,-4,-20,3,2,3", "wrong", "shuffled"),
        (ELLIPSE, "-20,-4,3,2,3", "wrong", "constant left out"),
        (ELLIPSE, "0,0,0,0,0,0", "wrong", None),
        (CIRCLE, "-5,0,0,4,-2,4", "wrong", "minus dropped"),
        (CIRCLE, "-5,2,2,2", "wrong", "zeros left out"),
    ],
)
def test_verdicts(boundary, answer, verdict, detail):
    result = symnlt.check(answer, boundary)
    assert (result.verdict, result.order or result.slip) == (verdict, detail)
    assert symnlt.explain(result, steps=False).text().startswith(verdict)
    assert symnlt.explain(result, lang="zh").text() != symnlt.explain(result).text()


def test_each_wrong_term_is_listed():
    assert symnlt.check([33, -20, -4, 1, 0, 3], ELLIPSE).differences == (3, 4)


def test_clearing_a_denominator_may_swap_the_labels():
    assert symnlt.check("-k^2, 1, 0", symnlt.derive("x/k^2=1")).verdict == "same classifier"
    assert symnlt.check("-k, 1, 0", symnlt.derive("x/k=1 (k<0)")).verdict == "labels swapped"
    assert symnlt.check("-k, 1, 0", symnlt.derive("x/k=1")).slip == "factor of either sign"


def test_answers_are_compared_under_the_side_conditions():
    assert symnlt.check("-4,0,0,1,0,1", symnlt.derive("x^2+y^2=r^2, r=2")).verdict == "correct"
    assert symnlt.check("-8,0,0,2,0,2", symnlt.derive("x^2+y^2=r^2, r=2")).verdict == "same classifier"
    assert symnlt.check("-1,k,0", symnlt.derive("sqrt(k^2)x=1 (k>0)")).verdict == "correct"
    assert symnlt.check("-1,k,0", symnlt.derive("sqrt(k^2)x=1")).verdict == "wrong"
    assert symnlt.check("-3,-2,-3,20,4,-33", ELLIPSE).slip == "order and sign"


def test_a_slip_in_a_scaled_answer_is_found_on_its_own_scale():
    result = symnlt.check("-36,0,0,4,0,8", symnlt.derive("x^2/9+y^2/4=1"))
    assert (result.verdict, result.factor, result.differences, result.expected[5]) == ("wrong", 36, (5,), 9)


@pytest.mark.parametrize("answer", ["3x1^2+33", "3x1^2=33"])
def test_an_equation_is_no_answer(answer):
    with pytest.raises(symnlt.SymnltError, match=r"weights alone|a list is needed"):
        symnlt.check(answer, ELLIPSE)
