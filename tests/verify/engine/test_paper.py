"""A toy paper goes through the whole pipeline, which must know nothing of the audited one."""

import json
import multiprocessing
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from symbolic import Decision, InputError
from verify import checks
from verify.checks import argued, holds
from verify.claims import RunError, Settings, claim
from verify.engine import runner
from verify.engine.asking.selection import select
from verify.engine.paper import Paper, Reference, Section
from verify.engine.places import Outline
from verify.paper import audited
from verify.report.page import render, require_typesettable
from verify.report.text.citation import sentence
from verify.report.text.explain import explain


@claim("squares", at="Lemma 1", main=True, controls=["1"], title="Squares")
def squares(least="0"):
    """Every real $x$ has $x^2 \\ge 0$."""
    return holds(f"x^2 >= {least}")


@claim("strict", at="Theorem 2, proof", controls=[">="], impact="proof", finding="Equality can hold")
def strict(sign=">"):
    """Always $a^2 + b^2 > 2ab$."""
    return holds(f"a^2 + b^2 {sign} 2*a*b")


@claim("means", at="Theorem 2", main=True, uses=["squares"], printed=["strict"], proof=["Use [[squares]]."])
def means():
    """The geometric mean is at most the arithmetic one."""
    return argued("Expand the square of the difference of the roots.")


TOY = Paper(
    title="Two means",
    outline=Outline({"Section 1": ("Means", ["Lemma 1", "Theorem 2", "Theorem 2, proof"])}),
    claims=[squares, means, strict],
    headlines=["means"],
    reference=Reference(
        authors="A. Toy",
        short_authors="Toy",
        year=1821,
        url="toy.html",
        key="toy",
        bibtex="@misc{toy}",
        edition="v1",
    ),
)


def test_a_toy_paper_gets_verdicts_a_report_and_citations(tmp_path):
    (tmp_path / "extra.html").write_text("<p>{{ count }} claims, such as {{ refer.link('means') }}</p>")
    extra = Section("extra", "More", tmp_path / "extra.html", lambda audit: {"count": len(audit.results)})
    paper = replace(TOY, sections=[extra])
    audit = runner.recorded(paper, runner.run(paper, (), Settings()), Settings(), "check the toy")
    assert {id: r.verdict for id, r in audit.results.items()} == {
        "squares": "proved",
        "means": "derived",
        "strict": "refuted",
    }
    assert audit.controls == {"planted": 2, "caught": 2}
    assert audit.to_json()["controls_by_kind"] == {
        "generated control": {"run": 0, "caught": 0},
        "planted error": {"run": 1, "caught": 1},
        "true variant": {"run": 1, "caught": 1},
    }

    chosen = select("thm. 2", paper)
    cited = sentence(chosen.main, chosen.results, paper)
    assert cited == (
        "The geometric mean is at most the arithmetic one (Toy, 1821, Theorem 2). "
        "The printed proof has gaps, which are repaired in Theorem N1."
    )
    shown = explain(chosen.main, chosen.results, paper)
    assert "Use Lemma 1." in shown

    page = render(audit)
    for words in (
        "Two means",
        "@misc{toy}",
        "Equality can hold",
        "<p>3 claims, such as <a",
        'id="proof:means"',
    ):
        assert words in page
    everything = page + cited + shown + json.dumps(audit.to_json())
    assert [
        word for word in ("Sobolev", "Zadorozhnyi", "thm6", "model-", "Model-") if word in everything
    ] == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": "means"}, "two claims have the id means"),
        ({"uses": ["nowhere"]}, "squares: it refers to nowhere"),
        ({"proof": ["By [[nowhere]]."]}, "it refers to nowhere"),
        ({"at": "Lemma 9"}, "'Lemma 9' names no place"),
        ({"uses": ["means"]}, "in a circle"),
        ({"given": ["x >"]}, "squares: "),
        ({"statement": ""}, "needs an id and a statement"),
    ],
)
def test_a_paper_is_validated_as_it_is_made(changes, cause):
    with pytest.raises(InputError, match=cause):
        replace(TOY, claims=[replace(squares, **changes), means, strict])


def test_bad_latex_is_found_before_any_check_runs():
    with pytest.raises(InputError, match=r"squares: .*nosuchmacro"):
        require_typesettable(
            replace(TOY, claims=[replace(squares, statement=r"$\nosuchmacro$")], headlines=())
        )


def test_only_a_published_papers_refuted_claim_needs_an_impact():
    paper = replace(TOY, claims=[squares, means, replace(strict, impact=None)])
    with pytest.raises(RunError, match="states no impact"):
        runner.run(paper, (), Settings())
    results = runner.run(replace(paper, reference=None), (), Settings())
    assert (results["strict"].verdict, results["means"].printed_proof) == ("refuted", "broken")


@pytest.mark.parametrize("cutoff", ["time", "memory", "crash"])
def test_running_out_fails_the_run_and_gives_no_citation(command, monkeypatch, cutoff):
    stopped = Decision(verdict="undecided", reason="It ran out.", cut_short=cutoff)
    monkeypatch.setattr(checks, "check", lambda *_, **__: stopped)
    ran = command("cite", "ewa.rate")
    assert (ran.code, ran.out) == (1, "")
    assert "did not finish: It ran out." in ran.err


def test_a_failed_run_stops_its_own_workers_and_no_other_process():
    def interrupt(id, checked):
        raise KeyboardInterrupt

    bystander = multiprocessing.get_context("spawn").Process(target=time.sleep, args=[60])
    bystander.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            runner.run(audited(), ["ewa-crossover"], Settings(), interrupt)
        assert multiprocessing.active_children() == [bystander]
    finally:
        bystander.kill()


def test_statements_survive_python_without_docstrings():
    code = "from verify.paper import all_claims; print(ascii([c.statement for c in all_claims().values()]))"
    printed = subprocess.run([sys.executable, "-OO", "-c", code], capture_output=True, text=True).stdout
    assert printed.strip() == ascii([claim.statement for claim in audited().claims])
