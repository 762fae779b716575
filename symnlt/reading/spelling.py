"""The closed vocabulary: every word, command and character that the grammar knows, and what it stands for."""

import unicodedata

GREEK = dict(
    zip(
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau upsilon phi chi psi "
        "omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega".split(),
        "αβγδεζηθικλμνξρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        strict=True,
    )
)
# An accent is spelt in a symbol's name as SymPy spells it: w̃0 is `wtilde0`, and x′ is `xprime`.
ACCENTS = {"tilde": "\u0303", "breve": "\u0306", "hat": "\u0302", "bar": "\u0304", "check": "\u030c"}

FUNCTIONS = {name: name for name in "sin cos tan cot sec csc sinh cosh tanh exp ln log abs sign sqrt cbrt".split()}
FUNCTIONS |= {"sgn": "sign", "Abs": "abs", "asin": "asin", "acos": "acos", "atan": "atan"}
FUNCTIONS |= {"arcsin": "asin", "arccos": "acos", "arctan": "atan"}

# Words that bring in a side condition.
JOINERS = {"and", "for", "if", "when", "where", "with", "且", "其中"}
SPOKEN = ("plus", "minus", "times", "divided by")  # operators, which the grammar does not read
# Words and units that are spelt as a product is, in any case. Most others give themselves away by their spacing.
WORDS = set(
    "is of on to as it so no we be do an am lg tg not max any all ans got dot box fix mix six say way may "
    "day key try buy inf eq eqs hint now cis deg rad na oo cm km ft yd sq kg pt pts".split()
)

RELATIONS = {
    **dict.fromkeys(["=", "==", r"\eq"], "="),
    **dict.fromkeys(["<", r"\lt"], "<"),
    **dict.fromkeys([">", r"\gt"], ">"),
    **dict.fromkeys(["<=", "≤", "⩽", "≦", r"\le", r"\leq", r"\leqslant", r"\leqq"], "<="),
    **dict.fromkeys([">=", "≥", "⩾", "≧", r"\ge", r"\geq", r"\geqslant", r"\geqq"], ">="),
    **dict.fromkeys(["!=", "≠", r"\ne", r"\neq", r"\not="], "!="),
    **dict.fromkeys(["∈", r"\in", "in"], "in"),
}

# Spellings of a mark. The mark is also the kind of its token.
MARKS = {
    **{mark: mark for mark in "+-*/^_()[]{}|,;:.?'°&±∞"},
    **dict.fromkeys("−–‐‑‒﹣", "-"),
    **dict.fromkeys(["·", "⋅", "∙", "×", "∗", r"\cdot", r"\times", r"\ast"], "*"),
    **dict.fromkeys(["÷", "∕", "⁄", r"\div"], "/"),
    **dict.fromkeys(["′", "’", r"\prime"], "'"),
    **dict.fromkeys(["∣", r"\vert", r"\lvert", r"\rvert"], "|"),
    **dict.fromkeys(["frac", r"\frac", r"\dfrac", r"\tfrac", r"\cfrac", r"\nicefrac"], "frac"),
    **dict.fromkeys([r"\binom", r"\dbinom", r"\tbinom"], "binom"),
    **dict.fromkeys([r"\|", r"\lVert", r"\rVert", r"\Vert", "‖", "∥"], "‖"),
    **dict.fromkeys([r"\top", r"\intercal", "⊤"], "transpose"),
    **dict.fromkeys(["π", r"\pi", "pi", "Pi", "PI"], "pi"),
    **{".^": "^", ".*": "*", "./": "/", "〖": "(", "〗": ")", r"\langle": "(", r"\rangle": ")", "⟨": "(", "⟩": ")"},
    **dict.fromkeys([r"\circ", r"\degree", "∘"], "°"),
    **{r"\{": r"\{", r"\}": r"\}", r"\lbrace": r"\{", r"\rbrace": r"\}", r"\lbrack": "[", r"\rbrack": "]"},
    **{"**": "**", r"\over": "over", r"\sqrt": r"\sqrt", r"\colon": ":", r"\pm": "±", r"\infty": "∞"},
    **{"。": ".", "、": ",", "【": "[", "】": "]", r"\land": "and", r"\wedge": "and", "∧": "and"},
    **{"Eq": "Eq", "@": "@"},  # SymPy's Eq(a, b) and MATLAB's @(x, y)
}

# What these add to the gap between two tokens: nothing, a space, a gap that no term crosses, or the end of a row,
# after which a sum may go on.
TIGHT, SPACE, WIDE, BREAK = 0, 1, 2, 3
GAPS = {
    **dict.fromkeys(["\u200b", "\u200c", "\u200d", "\u2060", "\u2061", "\u2062", "\ufeff", r"\!", r"\boxed"], TIGHT),
    **{f"\\{size}{side}": TIGHT for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
    **dict.fromkeys([r"\left", r"\right", r"\displaystyle", r"\ds", r"\dsp", r"\textstyle", r"\rm"], TIGHT),
    **dict.fromkeys([r"\limits", r"\nolimits", r"\ensuremath"], TIGHT),
    **dict.fromkeys([r"\,", r"\;", r"\:", "\\ ", "~", r"\enspace", r"\thinspace"], SPACE),
    **dict.fromkeys([r"\quad", r"\qquad", r"\hfill", "$", "`", r"\(", r"\)", r"\[", r"\]", "&"], WIDE),
    "\\\\": BREAK,
    **dict.fromkeys([r"\nonumber", r"\notag", r"\left.", r"\right.", r"\odot", "⊙", r"\item"], WIDE),
}
DISPLAYS = set(
    "equation align aligned alignat alignedat flalign gather gathered multline split eqnarray displaymath dmath "
    "math IEEEeqnarray IEEEeqnarraybox subeqnarray empheq xalignat xxalignat lgathered rgathered multlined".split()
)
DISPLAY_NAME = "|".join(sorted(DISPLAYS))
# What follows the name of some displays, and is not printed: their columns, or their style.
DISPLAY_ARGUMENTS = (
    r"(?:(?:(?<=at\})|(?<=at\*\}))\{[0-9]\}"
    r"|(?:(?<=Eeqnarray\})|(?<=Eeqnarray\*\})|(?<=box\})|(?<=pheq\}))(?:\[[^][]*\])*\{[^{}]*\})?"
)
GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"  # braces, with up to two more levels inside
# What a reader of documents leaves where it cannot tell what is shown, such as a picture. The grammar refuses it.
UNREAD = "⟦[^⟦⟧]{1,80}⟧"
MATRICES = {"pmatrix", "bmatrix", "matrix", "array", "smallmatrix"}

_ONE_OF_TWO = "stands for two equations. Give them one at a time"
_INEXACT = "is not an exact relation. Write =, < or >"
_DOTS = "leaves something out. Write it in full"
_DERIVATIVE = "marks a derivative, and a boundary has none"
# Known spellings that are refused, each with its own reason.
REFUSED = {
    **dict.fromkeys([r"\mp", "∓", "+/-"], _ONE_OF_TWO),
    **dict.fromkeys([r"\approx", r"\sim", r"\simeq", "≈", "~="], _INEXACT),
    **dict.fromkeys([r"\dots", r"\ldots", r"\cdots", "…", "⋯", "..."], _DOTS),
    **dict.fromkeys([r"\dot", r"\ddot", r"\partial", "∂", "\u0307"], _DERIVATIVE),
    **dict.fromkeys(["=<", "=>"], "is not a relation. Write <= or >="),
    "{,}": "could be a decimal comma or could group thousands. Write 0.6 or 1000",
    **dict.fromkeys(["or", "或", r"\lor"], "joins two cases. Give them one at a time"),
    "//": "is not a division here. Write /",
}

DOTS = ("·", "⋅", "∙", r"\cdot")
Piece = tuple[str, str]  # a token's kind and value

KNOWN: dict[str, Piece] = {
    **{text: ("letter", name) for name, sign in GREEK.items() for text in (name, f"\\{name}", sign)},
    **{text: (mark, mark) for text, mark in MARKS.items()},
    **{text.capitalize(): ("function", name) for text, name in FUNCTIONS.items()},  # as in Wolfram's Sqrt[2]
    **{text: ("relation", relation) for text, relation in RELATIONS.items()},
    **{text: ("and", text) for text in JOINERS},
    **dict.fromkeys([r"\sum", "∑", "sum"], ("∑", "sum")),
    **dict.fromkeys([r"\prod", "∏", "prod"], ("∑", "product")),
    **{lead + text: ("function", name) for text, name in FUNCTIONS.items() for lead in ("", "\\")},
    **{f"\\var{name}": ("letter", name) for name in ("epsilon", "theta", "phi", "rho")},
    **{"ϵ": ("letter", "epsilon"), "ϕ": ("letter", "phi"), "µ": ("letter", "mu"), r"\ell": ("letter", "l")},
    **{letter: ("letter", letter) for letter in "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{f"\\{name}": ("accent", name) for name in ACCENTS},
    **{sign: ("combining", name) for name, sign in ACCENTS.items()},
    **{r"\widetilde": ("accent", "tilde"), r"\widehat": ("accent", "hat"), r"\overline": ("accent", "bar")},
    **{r"\sqrt": (r"\sqrt", ""), "√": ("function", "sqrt"), "∛": ("function", "cbrt")},
}
del KNOWN["xi"]  # in plain text this is as often x_i


def unread(what: str) -> str:
    """The mark for an element or a macro, by its name."""
    return f"⟦{what[:80]}⟧"


CONDITIONAL = unread(r"\if")  # marks what stands in a branch that TeX may not take


def unstyled(character: str) -> str:
    """Full-width, small and italic forms as plain ones. NFKC on the whole text would turn x² into x2, and ① into 1."""
    styled = unicodedata.decomposition(character).startswith(("<wide>", "<small>", "<font>"))
    if styled and character not in "ℯⅇⅈⅆ" and not is_bold(character):
        return unicodedata.normalize("NFKC", character)[0]
    return character


def is_bold(found: str) -> bool:
    return len(found) == 1 and unicodedata.name(found, "").startswith(
        ("MATHEMATICAL BOLD SMALL", "MATHEMATICAL BOLD CAPITAL")
    )
