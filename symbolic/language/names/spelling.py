r"""One plain spelling for each name, so that LaTeX and plain text can speak of the same variable.

The parts are joined by underscores, in the order base, marks, subscript, raised index:
\hat\beta'_{t+1} is beta_hat_prime_t_plus_1, and x^{(i)} is x_sup_i.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

GREEK: dict[str, str] = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩΥϑϱℓ",
        re.findall(
            r"\w+",
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon "
            "phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega Upsilon vartheta varrho ell",
        ),
        strict=True,
    )
)
LETTERS = frozenset([*GREEK.values(), "eps", "varphi", "varsigma", "varpi", "varkappa"])  # spelt as words
ACCENTS = ("hat", "tilde", "bar", "check", "dot", "ddot", "vec", "underline", "breve")
FONTS = {"cal": "mathcal", "bb": "mathbb", "bf": "boldsymbol", "frak": "mathfrak", "scr": "mathscr"}
RAISED = {"prime": "'", "star": "^{*}"}
_LETTER = re.compile("|".join([*sorted(LETTERS, key=len, reverse=True), r"\d+", "."]))
_SIGNS = {
    "+": "plus",
    "-": "minus",
    "/": "over",
    "*": "times",
    "(": "open",
    ")": "close",
    "_": "sub",
    "^": "to",
}


def spell(base: str, marks: Iterable[str] = (), subscript: str = "", raised: str = "") -> str:
    """
    >>> spell("x", ["hat"], "t+1"), spell("w", [], "i,j", "k")
    ('x_hat_t_plus_1', 'w_i_j_sup_k')
    """
    below = _words(subscript)
    if below and below[0] in (*ACCENTS, *FONTS, *RAISED):  # a lowered star is not a raised one
        below.insert(0, "sub")
    return "_".join([base, *marks, *below, *(["sup", *_words(raised)] if raised else [])])


def _words(script: str) -> list[str]:
    return [_SIGNS.get(word, word) for word in re.findall(r"[A-Za-z0-9]+|[-+/*()_^]", script)]


def indices(text: str) -> list[str]:
    """The names that may stand in a name's subscripts: words, pairs of them, and letters that are run together.

    >>> indices("a_ij"), indices("a_t_prime"), indices("a_kell"), indices("a_min")
    (['ij', 'i', 'j'], ['t', 'prime', 't_prime'], ['kell', 'k', 'ell'], ['min'])
    """
    words = [word for word in text.split("_")[1:] if word != "sub"]
    found = [*words, *map("_".join, pairwise(words))]
    for word in (word for word in words if word not in FONTS):
        letters = _LETTER.findall(word)
        found += letters if len(letters) == 2 or word.startswith("ij") else []
    return found


@lru_cache(maxsize=4096)
def latex_name(text: str) -> str:
    r"""
    >>> print(*map(latex_name, ["eps", "beta_1", "s2", "d_eff", "gain", "x_hat_t_plus_1"]))
    \varepsilon \beta_{1} s_{2} d_{\mathit{eff}} \mathit{gain} \hat{x}_{t + 1}
    """
    if numbered := re.fullmatch(r"([A-Za-z]+)([0-9]+)", text):
        text = "_".join(numbered.groups())
    lower, _, upper = text.partition("_sup_")
    base, *words = lower.split("_")
    written = _word(base)
    while words and (words[0] in ACCENTS or words[0] in FONTS):
        mark = words.pop(0)
        written = rf"\{FONTS.get(mark, mark)}{{{written}}}"
    primes = ""
    while words and words[0] == "prime":
        primes += RAISED[words.pop(0)]
    star = RAISED[words.pop(0)] if words[:1] == ["star"] and not primes and not upper else ""
    below, above = _script(words), _script(upper.split("_") if upper else [])
    if (
        not base.isalnum()
        or below is None
        or above is None
        or (above and (primes or re.search("[-+]", above)))
    ):
        return r"\mathit{" + text.replace("_", r"\_") + "}"
    return written + primes + (f"_{{{below}}}" if below else "") + (f"^{{({above})}}" if above else star)


def _word(word: str) -> str:
    if word in LETTERS:
        return r"\varepsilon" if word in ("eps", "epsilon") else "\\" + word
    return word if len(word) == 1 or word.isdigit() else rf"\mathit{{{word}}}"


def _script(words: list[str]) -> str | None:
    """A subscript such as t + 1 or i, j in LaTeX. None if it is anything less plain."""
    if words == ["sub", "star"]:
        return "*"
    joined = " ".join(words).replace(" plus ", "+").replace(" minus ", "-")
    if not all(words) or {*re.split("[-+ ]", joined)} & {*_SIGNS.values(), *RAISED, "sup"}:
        return None
    between = {"+": " + ", "-": " - ", " ": ", "}
    return "".join(between.get(part) or _word(part) for part in re.split("([-+ ])", joined) if part)
