"""The section of the report that only this paper has: Rates.

figures   the paper's two figures, drawn from the derived exponents
tables    its three tables, each cell with the claims that check it
explorer  the exponents and regimes, as data for the script that evaluates them in the browser
assets/   the section's template, and that script
"""

from collections.abc import Mapping
from functools import lru_cache, partial
from pathlib import Path

from verify.engine.paper import Section
from verify.engine.results import Audit

_ASSETS = Path(__file__).with_name("assets")


def _from_rates(rates: Mapping[str, str]) -> Mapping[str, object]:
    return _remembered(tuple(rates.items()))


@lru_cache(maxsize=1)
def _remembered(items: tuple[tuple[str, str], ...]) -> Mapping[str, object]:
    # These modules import the paper's rates, and so cannot be imported before this package is.
    from verify.paper.page import explorer, figures

    rates = dict(items)
    drawn = figures.Figures(rates)
    return {
        "explorer": explorer.data(rates),
        "explorer_script": (_ASSETS / "explorer.js").read_text("utf-8"),
        "figures": drawn,
        "plane": drawn.regions(),
        "FIGURE_2_ORDERS": figures.FIGURE_2_ORDERS,
    }


def _values(audit: Audit) -> dict[str, object]:
    from verify.paper.page import tables

    return {
        **_from_rates(audit.rates),
        "tables": tables.tables(audit),
        "claims_at": partial(tables.claims_at, results=audit.results),
        "REGIMES": tables.REGIMES,
    }


RATES = Section("rates", "Rates", _ASSETS / "rates.html", _values, _from_rates)
