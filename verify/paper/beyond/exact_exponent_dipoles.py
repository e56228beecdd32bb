"""The lower bound on KAAR's worst case that is sharp for a large tau. Only the adversary's play is written."""

from verify.inferences import Step, follows, step, when
from verify.paper.beyond.exact_exponent_twins import ANY_BALL
from verify.paper.beyond.thresholding import BEYOND
from verify.paper.facts.definitions import grid, worst_case
from verify.paper.facts.notation import MATERN, PLAYED, WORST, lemma, written
from verify.paper.facts.spaces import increment
from verify.paper.theorems.theorem_9 import bumps

DIPOLES = "1 - (1 - t)*beta/(2*s - beta)"  # the power of n that they reach at tau = n^t
ROUGH_KERNEL = ["2*s - d < beta", "s - d/2 < 1"]
_WIDEST = "norm(comb(bump(d), 2*l, worst(2*l, beta, q)), beta, q)"
_DROP = "drop(s, 1/l)"
_CROWDING = f"cells(2*l)/n + 2*peak(k)/tau + 2*M*{_DROP}/(tau*delta)"

construction = written(
    "exact.dipoles.construction",
    "The dipoles' play",
    r"""Let {given}, for the kernel {k}. There is a play {G} of $n$ rounds with {labels}, and a function with
    {rival}. Against it KAAR has {regret}.""",
    [
        r"""Group the $(2l)^d$ centres of [[def.grid]] into pairs of neighbours, at the distance $1/l$. For each pair
        in turn, show one centre $r$ times with the label $\sigma M$, and then the other $r$ times with $-\sigma M$,
        for a sign $\sigma$ chosen below. Spend the remaining rounds at a corner, with the label $0$. Compare with
        $\delta$ times the sum of the bumps of [[fact.urysohn]] that have these signs. It is smooth, its norm is at
        most $\delta$ times the largest over all signs, and it loses $(M - \delta)^2$ at each visit to a centre, and
        nothing at the corner.""",
        r"""Forecasts are linear in the labels, by [[def.kaar]]. So over the $2r$ rounds of a pair KAAR's errors are
        $\sigma a + b$, where $a$ is the vector of its errors if $\sigma = 1$ and all earlier labels are $0$, and
        $b$ depends on the earlier pairs alone. Choose $\sigma$ so that $\sigma\, a \cdot b \ge 0$. Then KAAR loses at
        least $\|a\|^2$ on the pair.""",
        r"""Let $y$ be the labels of that simpler game, up to the end of the pair. Before the pair its labels and
        forecasts are all $0$. So by [[eq5.identity]], $\|a\|^2$ is $\tau y^\top (K + \tau I)^{-1} y$ plus the sum of
        $h_i (M^2 - (1 - h_i) \mu_i^2)$ over the pair's rounds. We have $0 \le h_i \le 1$, and the Cauchy–Schwarz
        inequality for the form of $(K_{i-1} + \tau I)^{-1}$ gives $\mu_i^2 \le (2 r M^2/\tau) \kappa^2 \le M^2$,
        since the form of the new column is at most $\kappa^2$ by [[fact.schur]]. So that sum is not negative.""",
        r"""As $\tau/(\lambda + \tau) \ge 1 - \lambda/\tau$ for each eigenvalue $\lambda \ge 0$, [[fact.spectral]]
        shows that the first term is at least $\|y\|^2 - y^\top K y/\tau = 2 r M^2 - 2 r^2 M^2 \Delta_s(1/l)/\tau$.
        Subtract the comparator's loss, and add up over the pairs.""",
    ],
    **BEYOND,
    uses=["def.grid", "def.kaar", "fact.urysohn", "eq5.identity", "fact.schur", "fact.spectral"],
    given=[
        *["s > d/2", "l >= 1", "r >= 0", "n >= 1", "cells(2*l)*r <= n", "tau > 0", "2*r*peak(k) <= tau"],
        *["delta > 0", "M > 0", "0 <= q <= 1", "beta > 0"],
    ],
    let={**MATERN, "G": "dipoles(k, tau, n, 2*l, r, M, delta)"},
    parts={
        "labels": "bounded(labels(G), M)",
        "rival": when(then=["sobolev(rival(G), beta, q)", f"norm(rival(G), beta, q) <= delta*{_WIDEST}"]),
        "regret": f"{PLAYED} >= cells(2*l)*r*(2*M*delta - delta^2 - M^2*r*{_DROP}/tau)",
    },
)


@lemma(
    "exact.dipoles.explicit",
    "The dipoles' bound on a grid",
    **BEYOND,
    given=[*ANY_BALL, "s > d/2", "n >= 1", "tau > 0", "l >= 1", "0 < delta <= M/2", f"delta*{_WIDEST} <= R"],
    let={**MATERN, "T": _CROWDING},
    shown=f"cells(2*l)/T <= {WORST}/(M*delta) + cells(2*l)",
)
def explicit() -> Step:
    """For the kernel {k}, if {given}, then {T} has {claim}."""
    room = step(
        ["S > 0", "cells(2*l)*S <= n", "2*S*peak(k) <= tau", f"2*M*S*{_DROP} <= tau*delta"],
        grid["cells"](m="2*l"),
        why="The number of centres in [[def.grid]] is positive, so {claim}.",
    )
    return follows(
        step(
            f"{WORST} >= cells(2*l)*r*M*delta",
            room,
            construction["labels"],
            construction["rival"],
            construction["regret"],
            worst_case["above"](x="inputs(G)", y="labels(G)", f="rival(G)"),
            why="So the play of [[exact.dipoles.construction]] exists, and its comparator is in the ball. Each of "
            "the two terms that are subtracted there is at most `M*delta/2`. So [[def.worst-case]] gives {claim}.",
        ),
        let={"S": "1/T", "r": "floor(S)", "G": "dipoles(k, tau, n, 2*l, r, M, delta)"},
        why="It remains to use `r > S - 1`.",
    )


@lemma(
    "exact.dipoles",
    "The dipoles' bound",
    **BEYOND,
    given=[*ANY_BALL, "s > d/2", *ROUGH_KERNEL, "n >= 1", "X >= 1"],
    let=MATERN,
    tuning={"tau": "n*X^(beta - 2*s)"},
    shown=f"n*X^(-beta) <~ {WORST} + X^(d - beta)",
)
def dipoles() -> Step:
    """If {given}, then with the kernel {k} of Eq. (3) and {tau}, KAAR's worst regret has {claim}."""
    return follows(
        grid["worst"](m="2*l"),
        bumps(m="2*l", c="worst(2*l, beta, q)"),
        grid["cells"](m="2*l"),
        increment(eta="1/l"),
        explicit,
        let={"l": "floor(X)", "delta": f"min(M/2, R)/(1 + {_WIDEST})"},
        why="Use [[exact.dipoles.explicit]]. By [[thm9.bumps]], `delta >~ X^(-beta)`. So each term of $T$ there is "
        "at most of the order of `X^d/n`: the first by [[def.grid]], the second as `2*s - beta < d`, and the third by "
        "[[fact.matern-increment]].",
    )
