import json
from pathlib import Path

import pytest

from symbolic import check_file
from verify.cli import main

EXAMPLE = Path(__file__).parents[3] / "examples" / "density.toml"
TRUE_CLAIM = '[[claim]]\nid = "fine"\nclaim = "x^2 >= 0"\n'


@pytest.fixture
def run(capsys):
    def run(*words):
        return main([*map(str, words)]), *capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    def saved(text, encoding="utf-8"):
        (tmp_path / "paper.toml").write_bytes(text.encode(encoding))
        return tmp_path / "paper.toml"

    return saved


@pytest.mark.parametrize(
    ("words", "code", "expected"),
    [
        (["check", "-x^2<=0"], 0, "proved"),
        (["check", "-h<1", "--assume", "-1<h"], 0, "proved"),
        (["check", "g>=d", "--integer", "d", "--define", "g=d^2"], 0, "proved"),
        (["check", "x^2 > x"], 1, "refuted: It is false at x = 0."),
        (["check", "1/x > 0"], 1, "undefined"),
        (["check", "x > 0", "--assume", "x^2 < 0"], 1, "vacuous"),
        (
            ["check", "a^3+b^3 != c^3", "--assume", "a*b*c > 0", "--integer", "a,b,c", "--timeout", "0.2"],
            3,
            "undecided",
        ),
        (["balance", "h + n*log(n)/h", "--over", "h"], 0, "rate sqrt(n*log(n)) at h"),
        (["compare", "1 + 4/d", "p", "--in", "d", "--assume", "d > 0"], 0, "when d > 4/(p - 1)"),
        (["balance", "h + 1/h + n", "--over", "h"], 0, "(not unique)"),
        (["balance", "n*h", "--over", "h"], 1, "unbounded"),
        (["compare", "-x", "-1/2", "--in", "x"], 0, "A < B when x > 1/2"),
        (["compare", "log(x)", "x/3", "--in", "x", "--assume", "x > 0"], 0, "not all could be solved"),
    ],
)
def test_exit_code_and_text(run, words, code, expected):
    status, out, err = run(*words)
    assert (status, err) == (code, "")
    assert expected in out


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["check", "d/2s > 0"], "d/(2*s) or (d/2)*s"),
        (["check", "x\x1b[2J > 0"], r"\x1b"),
        (["check", "missing.toml"], "cannot read missing.toml"),
        (["check", EXAMPLE, "--assume", "s > 1"], "in the file itself"),
        (["check", "x > 0", "--define", "x"], "NAME=EXPR"),
        (["check", "x > 0", "--timeout", "-1"], "timeout"),
        (["balance", "h + n/h"], "--over"),
    ],
)
def test_bad_input_is_one_line(run, words, expected):
    status, out, err = run(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert expected in err


def test_json(run):
    (claim,) = json.loads(run("check", "p > 3", "--assume", "p >= 3", "--json")[1])["claims"]
    assert (claim["verdict"], claim["witness"]) == ("refuted", {"p": "3"})
    regimes = json.loads(run("balance", "h + n/h", "--over", "h", "--json")[1])["regimes"]
    assert regimes[0].items() >= {"when": [], "rate": "1/2", "choices": {"h": "1/2"}, "unique": True}.items()
    assert json.loads(run("compare", "2*x", "1", "--in", "x", "--json")[1])["thresholds"] == ["1/2"]


def test_example_with_report_and_queries(run, tmp_path):
    status, out, _ = run("check", EXAMPLE, "--json", "--out", tmp_path / "out", "--smtlib", tmp_path / "smt")
    verdicts = [claim["verdict"] for claim in json.loads(out)["claims"]]
    assert (status, verdicts) == (1, ["proved"] * 4 + ["refuted", "undefined"])
    assert (tmp_path / "out" / "check.json").read_text(encoding="utf-8") == out
    assert "faster-than-root-n" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert (tmp_path / "smt" / "5-faster-than-root-n-1.smt2").read_text().startswith("(set-info :status sat)")


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('[[claim]]\nasume = ["x > 0"]\nclaim = "x > 0"', "unknown key 'asume'; did you mean 'assume'?"),
        ('[[claim]]\nclaim = "x >"', "column 4"),
        ("[[claim]]\nclaim = true", "formula in quotes"),
        ('[[balance]]\nsum = "h + n/h"', "'over' is missing"),
        (TRUE_CLAIM, "used by an earlier entry"),
    ],
)
def test_a_bad_entry_loses_no_other(run, saved, entry, expected):
    status, out, err = run("check", saved(TRUE_CLAIM + entry), "--json")
    assert (status, [claim["verdict"] for claim in json.loads(out)["claims"]]) == (2, ["proved", "error"])
    assert expected in err


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ('assumes = ["x > 0"]\n' + TRUE_CLAIM, "utf-8", "unknown key 'assumes'"),
        ('[define]\ng = "x"\nassume = "x > 0"\n' + TRUE_CLAIM, "utf-8", "move it above [define]"),
        ('[claim]\nclaim = "x > 0"', "utf-8", "double brackets"),
        ("claim = x > 0", "utf-8", "line 1"),
        ("", "utf-8", "no [[claim]]"),
        (TRUE_CLAIM, "utf-16", "save it as UTF-8"),
    ],
)
def test_a_bad_file_is_refused(run, saved, text, encoding, expected):
    status, out, err = run("check", saved(text, encoding))
    assert (status, out) == (2, "")
    assert expected in err


def test_a_file_as_windows_saves_it(saved):
    text = 'assume = "β > 0"\n[[balance]]\nsum = "h^9 + n/h"\nover = "h"\nrate = 0.9\n[[claim]]\nclaim = "2β > β"\n'
    entries = check_file(saved(text.replace("\n", "\r\n"), "utf-8-sig")).entries
    assert [(entry.id, entry.verdict) for entry in entries] == [
        ("balance-1", "proved"),
        ("claim-1", "proved"),
    ]


def test_a_line_break_in_an_id_starts_no_line(run, saved):
    _, out, _ = run("check", saved('[[claim]]\nid = "a\\nproved b"\nclaim = "1 > 2"\n'))
    assert r"refuted    a\nproved b" in out


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", r"\frac{x}{2} < x", "--assume", "x > 0"],
        ["balance", r"\frac{x}{2}", "--over", "x", "--assume", "x >= 1/n"],
        ["compare", r"\frac{x}{2}", "1", "--in", "x"],
    ],
)
def test_each_command_shows_how_latex_was_read(command, arguments):
    assert "Read as: x/2" in command(*arguments).out
    assert '"x/2' in command(*arguments, "--json").out.partition('"read_as"')[2]


def test_a_files_json_and_report_have_the_steps_that_its_summary_does_without(run, saved, tmp_path):
    file = saved(TRUE_CLAIM)
    _, printed, _ = run("check", file, "--json")
    run("check", file, "--out", tmp_path / "report")
    for document in printed, (tmp_path / "report" / "check.json").read_text("utf-8"):
        assert json.loads(document)["claims"][0]["steps"]
