"""Each spelling beside its score, which SymPy reads from plain Python."""

import re

import pytest
import sympy as sp

import symnlt
from symnlt.cli.streams import flag


def python(score):
    names = set(re.findall(r"[A-Za-z]\w*", score)) - {"sqrt", "cos", "sin", "pi", "Abs", "log", "cbrt"}
    return sp.sympify(score.replace("lambda", "lamda"), {n.replace("lambda", "lamda"): sp.Symbol(n) for n in names})


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("3(x-2)(y+5)=7", "3*(x-2)*(y+5)-7"),
        ("5x1**2 - x2*x1 == 0.25", "5*x1**2-x2*x1-1/4"),
        ("x₁³ − 7x₂ ≥ ½", "x1**3-7*x2-1/2"),
        ("x¹²=y", "x**12-y"),
        ("x^12=y", "x**12-y"),
        (r"x^3_2+{x}_{1}^{4}=0", "x2**3+x1**4"),
        (r"\frac34x+\dfrac{y}5<2", "2-3*x/4-y/5"),
        (r"\sqrt5xy=\sqrt[3]{-27}", "sqrt(5)*x*y+3"),
        ("(-8)^(2/3)x=y", "4*x-y"),
        ("3√2xy=∛5", "3*sqrt(2)*x*y-cbrt(5)"),
        (r"x\sin 45^\circ+y\cos\frac{\pi}{3}=1", "x*sqrt(2)/2+y/2-1"),
        (r"x\sin2\alpha=y\cos^2\alpha", "x*sin(2*alpha)-y*cos(alpha)**2"),
        ("2xcos(t)=pi y", "2*x*cos(t)-pi*y"),
        (r"\log_3 81\cdot x=|1-\sqrt2|y", "4*x-(sqrt(2)-1)*y"),
        ("4e-2x=1.5E+2y", "x/25-150*y"),
        (r"25\,000x=y", "25000*x-y"),
        ("dx+ey=EI+N", "d*x+e*y-E*I-N"),
        (r"\lambda x^2+\mu_1y=\hat{b}_2", "lambda*x**2+mu1*y-bhat2"),
        ("w̃0+ŵ1x1=0", "wtilde0+what1*x1"),
        (r"x^{\prime 2}+3y'=1", "xprime**2+3*yprime-1"),
        ("x1'x2'=1", "xprime1*xprime2-1"),
        ("(x-x1)(x-x2)=y", "(x-x1)*(x-x2)-y"),
        (r"\item ${x^2}{\rm{ + }}2\mathrm{py}{\rm{ = }}1$ % easy", "x**2+2*p*y-1"),
        ("〖(x-1)〗^2=y", "(x-1)**2-y"),
        ("2.*x1.^2 == x2./4", "2*x1**2-x2/4"),
        ("h(𝐱) = 𝑥1 - 2", "x1-2"),
        ("np.sqrt(2)*x = log10(1000)*y", "sqrt(2)*x-3*y"),
        ("Sqrt[3] x == Pi Cos[a] y", "sqrt(3)*x-pi*cos(a)*y"),
        ("(2)x+(-3)y=0", "2*x-3*y"),
        ("abcx=y", "a*b*c*x-y"),
        (r"{3x \over 5}={(y+1)}^2", "3*x/5-(y+1)**2"),
        (
            r"\begin{bmatrix}x\\y\end{bmatrix}^T\begin{bmatrix}2&1\\0&5\end{bmatrix}\begin{bmatrix}x\\y\end{bmatrix}=3",
            "2*x**2+x*y+5*y**2-3",
        ),
        (r"\left(\begin{array}{cc}1&2\end{array}\right)\left(\begin{array}{c}x\\y\end{array}\right)=0", "x+2*y"),
        (r"h_{\text{new}}(\mathbf{x}) = \operatorname{sgn}(3-x_1x_2).", "3-x1*x2"),
        (r"\hat{y}=sign(x_1-2)", "x1-2"),
        ("F(u,v)=u^2-3v=0", "u**2-3*v"),
        ("$$\\begin{aligned} x^2 &= 3y \\\\ &\\quad + 1 \\end{aligned}\\tag{2}$$", "x**2-3*y-1"),
        (r"\boxed{\Gamma_1: x^2=5y},", "x**2-5*y"),
        ("ｘ＾２＋（ｙ－３）＝０。", "x**2+y-3"),
    ],
)
def test_spelling(text, score):
    assert sp.expand(symnlt.derive(text).expr - python(score)) == 0


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("y=«3/4x»", "(3/4)*x or 3/(4*x)"),
        (r"y=«5\frac{2}{3}»x", r"(5+\frac{2}{3}) or 5*\frac{2}{3}"),
        ("y=«3½»x", "(3+½) or 3*½"),
        (r"\sin«\alpha y»=x", r"sin(\alpha)*y or sin(\alpha*y)"),
        (r"x\cos«\pi/3»=y", r"cos(\pi)/3 or cos(\pi/3)"),
        ("«√2a»x=y", "sqrt(2)*a or sqrt(2*a)"),
        (r"$x^«12»=y$", "^{12} or ^{1}*2"),
        ("x=«2,500»", "2.500 or 2500"),
        ("ex+«2e-1»=y", "2*10^(-1) or 2*e-1"),
        (r"x«\log» 5=y", r"\ln or \log_{10}"),
        (r"y=3«{x+1}»+\pi", "does not print these braces"),
        ("x^«{(2)}»+y=1", "power or the index"),
        ("x^2+y^2=9 «(3)»", "equation number"),
        ("«(3)» x^2+y^2=9", "equation number"),
        ("«3.» x^2+y^2=9", "exercise's number"),
        ("«2、»x^2+y^2=9", "exercise's number"),
        (r"«2»\quad x^2+y^2=9", "exercise's number"),
        ("«2.-»x^2+y^2=9", "exercise's number"),
        ("«（2）»y^2=6x", "equation number"),
        (r"«(2)»\frac{x^2}{5}=y", "equation number"),
        ("«(B)» y^2=6x", "equation number"),
        ("x^2+y^2=9«（2）»", "equation number"),
        ("ax^2+y^2=9 «(2.1a)» (a>0)", "equation number"),
        ("x^2+y^2=9 «[2]», a>0", "equation number"),
        ("«x(1)^2»+x(2)^2=1", "x_{1} or x*(1)^2"),
        ("«x[0]**2»=1", "x_{0} or"),
        ("x^«{[1]}»=y", "power or the index"),
        ("x12+«x22»=1", "lost superscripts"),
        ("x+y=1.5«x10»^3", "caret lost"),
        ("«expr» = x+y", "reads as a word"),
        ("«If» x=y", "reads as a word"),
        ("x cos(60 «deg»)=y", "reads as a word"),
        ("y=«+-»2x", "two equations"),
        ("2«³»√8x=y", "index of the root"),
        ("ax=by («-1<a, b<0»)", "both letters"),
        ("y^2=2px («P>0»)", "has p but no P"),
        ("x+y=1, «z=1»", "second condition"),
        ("x = 3cos t, «y = 2 sin t»", "by a parameter"),
        ("x=2t; «y=t^2»; 0<t<1", "by a parameter"),
        ("x^2«  »y = 1", "this gap"),
        ("y = x^2  «x > 0»", "second condition"),
        ("kx=y (k>1 «or» k<0)", "one at a time"),
        ("«dy/dx»=x", "derivative"),
        (r"\frac«{dy}{dx}»=x", "derivative"),
        ("«y'»=3x", "derivative"),
        ("y=«f(x+1)»", "function or a product"),
        ("«f(x)»=3x", "the graph y = 3x"),
        ("(x+1)«2»=y", "operator is missing"),
        ("x^2+y^2=«r2»", "caret lost"),
        ("«Y1»=2X^2+3", "could be Y or a parameter"),
        ("«p»^2+q^2=1", "--vars"),
        ("x1+«z»=1", "--vars"),
        ("«x0»+x1=1", "the constant 1"),
        ("x^2+y^2=4 «circle»", "reads as a word"),
        ("«erf»(x)=y", "reads as a word"),
        (r"«\mathbf{w}»\cdot x=1", "vector"),
        ("«𝐰»·𝐱+b=0", "vector"),
        ("x=0.33«...»", "leaves something out"),
        ("x+y=1, «x-y=2»", "second condition on the variables"),
        ("x^2=y («x>0»)", "second condition on the variables"),
        ("ax=by («0<a, b<1»)", "both letters"),
        ("x=y («2>3»)", "false"),
        ("x«≠»y", "a boundary is given by"),
        ("3«(»x+1=y", "never closed"),
        ("«2/y>x»", "other regions"),
        ("«2^x»=y", "never an exponent"),
        ("2«sign(x)»=y", "around the whole score"),
        (r"«\frac{x}{\cos^2 20^\circ+\sin^2 20^\circ-1}»=y", "divides by zero"),
        (r"«\sqrt{1-\sqrt2}»x=y", "not real"),
        (r"x«\tan 90^\circ»=y", "infinite"),
        ("«\frac»{x}{2}=y", "raw string"),
        ("«\theta» x=y", "raw string"),
        ("__«import»__('os')", "reads as a word"),
    ],
)
def test_refusal_points_at_its_cause(marked, words):
    text = marked.replace("«", "").replace("»", "")
    with pytest.raises(symnlt.SymnltError) as refusal:
        symnlt.derive(text)
    assert words in refusal.value.message(flag)
    start, end = refusal.value.origin.span
    assert marked.index("«") <= start < end <= marked.index("»") - 1


def test_the_caret_counts_columns_not_characters():
    with pytest.raises(symnlt.SymnltError) as refusal:
        symnlt.derive("w̃x＋y=1 @")
    assert str(refusal.value).splitlines()[1:] == ["    w̃x＋y=1 @", " " * 12 + "^"]


a, b, k = sp.symbols("a b k")


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        ("(a>b>0)", (a > b) & (b > 0)),
        (r", \quad a, b \geq 1.", (a >= 1) & (b >= 1)),
        (r"(a \in \mathbb{R}, b \ne \pm 2)", sp.Ne(b, 2) & sp.Ne(b, -2)),
        (r"\text{ where } a \in (0, 3] \text{ and } b \in [1, +\infty)", (a > 0) & (a <= 3) & (b >= 1)),
        ("(a<0)(b∈R^+)", (a < 0) & (b > 0)),
        ("（a＞0且b≠1）", (a > 0) & sp.Ne(b, 1)),
        ("", sp.true),
    ],
)
def test_side_conditions_are_kept(tail, expected):
    boundary = symnlt.derive("ax^2+by=1" + tail)
    assert boundary.assumptions == expected
    assert boundary.weights == (-1, 0, b, a, 0, 0)


@pytest.mark.parametrize(
    ("text", "options", "variables", "parameters"),
    [
        ("x^2=x_0", {}, "x y", "x0"),
        ("z=1", {}, "x y z", ""),
        ("x_3=y_1", {}, "x1 x2 x3", "y1"),
        ("Y=aX", {}, "X Y", "a"),
        ("x=1", {"dim": 1}, "x", ""),
        ("x1=1", {"dim": 4}, "x1 x2 x3 x4", ""),
        ("u^2=xv", {"variables": "v, u"}, "v u", "x"),
        ("2age+salary^2=c", {"variables": ["age", "salary"]}, "age salary", "c"),
    ],
)
def test_variables(text, options, variables, parameters):
    boundary = symnlt.derive(text, **options)
    assert list(map(str, boundary.phi.variables)) == variables.split()
    assert list(map(str, boundary.parameters)) == parameters.split()


@pytest.mark.parametrize(
    "text",
    [
        "9^{9^{9^9}}x",
        "(x+y+1)^{100000}",
        "(x+y+z+1)^{900}",
        "x_{99999999}",
        "(" * 50_000 + "x" + ")" * 50_000,
        "x" + "/2" * 500,
        "1e99999999x",
        "(x+1000)^{900}",
        "exp(exp(9))x",
        "a^{pi+10^{12}}x",
        "(ax+by+cz+d)^{70}",
        "x1^{900}+x9",
        "x" * 1_000_001,
    ],
    ids=lambda text: text[:20],
)
def test_limits(text):
    with pytest.raises(symnlt.SymnltError, match="limit"):
        symnlt.derive(text)


def test_large_but_allowed():
    assert symnlt.derive("+".join(f"{i}x{i}" for i in range(1, 10_001))).weights == tuple(range(10_001))
    sparse = symnlt.derive("x_1^{1126}+x_2=1")
    assert len(sparse.weights) == 1127 * 1128 // 2
    assert sparse.support == (0, 2, 1126 * 1127 // 2)
