import json

import pytest

from verify.cli import main

WEIGHTS = ["balance", "log(K)/eta + eta*T*K", "--over", "eta", "--vary", "T,K", "--assume", "K >= 2"]
BANDWIDTH = ["balance", "h^s + sqrt(log(n)/(n*h))", "--over", "h", "--assume", "s > 0"]


@pytest.mark.parametrize(
    ("words", "code", "text"),
    [
        ([*WEIGHTS, "--order", "sqrt(T*K*log(K))"], 0, "proved: The claimed order"),
        ([*WEIGHTS, "--order", "sqrt(T*K)"], 1, "too small by the factor sqrt(log(K))"),
        ([*BANDWIDTH, "--rate", "-s/(2*s + 1)"], 0, "rate (log(n)/n)^(s/(2*s + 1)) at h"),
        ([*BANDWIDTH, "--rate", "-1/2"], 1, "the best one is -s/(2*s + 1)"),
        (BANDWIDTH, 0, "n is read as large"),
    ],
)
def test_exit_code_and_text(words, code, text, capsys):
    assert main(words) == code
    assert text in capsys.readouterr().out


def test_json_has_the_order_beside_the_exponents(capsys):
    main([*BANDWIDTH, "--json"])
    (regime,) = json.loads(capsys.readouterr().out)["regimes"]
    assert (regime["rate"], regime["choices"]) == ("-s/(2*s + 1)", {"h": "-1/(2*s + 1)"})
    assert regime["order"] == "(log(n)/n)^(s/(2*s + 1))"
    assert regime["tuning"] == {"h": "(log(n)/n)^(1/(2*s + 1))"}


def test_json_has_no_exponents_when_several_vary(capsys):
    main([*WEIGHTS, "--order", "sqrt(T*K)", "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert (answer["regimes"][0]["rate"], answer["regimes"][0]["choices"]) == (None, {})
    assert answer["claimed"]["verdict"] == "refuted"


def test_a_factor_that_is_taken_as_positive_is_a_condition_of_the_answer(tmp_path, capsys):
    terms = "log(K)*h + 1/(n*h)"
    main(["balance", terms, "--over", "h", "--assume", "K > 0", "--json"])
    assert json.loads(capsys.readouterr().out)["provided"] == ["log(K) > 0"]
    claims = tmp_path / "claims.toml"
    claims.write_text(f'[[balance]]\nid = "a"\nsum = "{terms}"\nover = ["h"]\nassume = ["K > 0"]\n')
    main(["check", str(claims)])
    assert "Both hold if log(K) > 0," in capsys.readouterr().out
