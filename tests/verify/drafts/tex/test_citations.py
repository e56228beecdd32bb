"""Citations of one paper, under any key, with the places that they name."""

import pytest

from verify.drafts.tex.bibliography import keys_of
from verify.drafts.tex.citations import citations
from verify.drafts.tex.reading.source import read
from verify.paper.reference import REFERENCE, TITLE


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (r"\cite[Theorem~6]{k}", ["Theorem 6"]),
        (r"\citep[see][Thm.\ 4(ii)]{k}", ["Theorem 4"]),
        (r"\citep[see, e.g., the proof of Theorem 9 of][]{k}", ["Theorem 9, proof"]),
        (r"\parencite[Lemmas 22 and 25, (30)]{k}", ["Lemma 22", "Lemma 25", "Eq. (30)"]),
        (r"\cite[Proposition~11, Corollary 13]{k}", ["Proposition 11", "Corollary 13"]),
        (r"\cite[Lemmas 22--24]{k}", ["Lemma 22", "Lemma 23", "Lemma 24"]),
        (r"\cite[{(5)}]{k}", ["Eq. (5)"]),
        (r"\cite[\S 3.2; Appendix B.1]{k}", ["Section 3.2", "Appendix B.1"]),
        (r"\cite[Th\'eor\`eme 3]{k}", ["Theorem 3"]),
        (r"\cite[Theorem 6, p.~12]{k}", ["Theorem 6"]),
        (r"\cite[p.~12]{k}", [None]),
        (r"\cites[Theorem 1]{other}[Theorem 4]{k}", ["Theorem 4"]),
        (r"\cite[Theorem 6]{k, other}", [None]),
        (r"\cite[Theorem 6]{other,k}", ["Theorem 6"]),
        ("By Theorem~6 of\n\\citet{k},", ["Theorem 6"]),
        (r"Theorems 3, 4 and~6 in~\cite{k}", ["Theorem 3", "Theorem 4", "Theorem 6"]),
        (r"Lemma 19 and Eq.~(30) from Zadorozhnyi et al.~\cite{k}", ["Lemma 19", "Eq. (30)"]),
        (r"Lemma 25 in Appendix F of \cite{k}", ["Lemma 25", "Appendix F"]),
        (r"by (30) in \cite{k}", ["Eq. (30)"]),
        (r"(Theorem 4, \citealp{k})", ["Theorem 4"]),
        (r"\citet{k}, Theorem 9.", ["Theorem 9"]),
        (r"\citet{k} show in their Remark~8 that", ["Remark 8"]),
        (r"\newcommand{\zad}[1]{\cite[#1]{k}}\zad{Table 1}", ["Table 1"]),
        (r"Theorem~\ref{thm:6} of \cite{k}", [None]),
        (r"Theorem 2 improves on \cite{k}. Theorem 3 is new.", [None]),
        (r"Lemma 2 of \cite{other} and \cite{k}, Theorem 5 of \cite{other}", [None]),
        (r"As we show in Section 4, \citet{k} lose a factor", [None]),
        (r"Unlike \citet{k}, Theorem 2 needs no smoothness", [None]),
        (r"\cite[Sections 3.1--3.3]{k}", ["Section 3.1", "Section 3.2", "Section 3.3"]),
        (r"\cite[Appendices C to E]{k}", ["Appendix C", "Appendix D", "Appendix E"]),
        (r"\cite[Lemmas 23 through 25]{k}", ["Lemma 23", "Lemma 24", "Lemma 25"]),
        (r"\cite[Lemma 24/25]{k}", ["Lemma 24", "Lemma 25"]),
        (r"Lemma 25 in the appendix of \cite{k}", ["Lemma 25"]),
        (r"Theorem 4 in \cite[Section 3.2]{k}", ["Section 3.2", "Theorem 4"]),
        (r"Theorem 4 of \cite{k} and their Lemma 25", ["Theorem 4", "Lemma 25"]),
        (r"\cite[Theorem 4]{k} and their Lemma 25", ["Theorem 4", "Lemma 25"]),
        (r"Theorem 1 (\cite[Theorem 4]{k})", ["Theorem 4"]),
        ("\\section{Proof of Lemma 2}\n\\citet{k} show", [None]),
        (r"We deduce our Theorem 2 from \cite{k}", [None]),
        ("\\cite[Theorem 6]{kk} \\nocite{k} % \\cite{k}", []),
    ],
)
def test_the_places_that_a_citation_names(draft, text, places):
    assert [citation.named for citation in citations(read(draft(text)), {"k"})] == places


BIB = """@Article{by-title, Title = "{Online Nonparametric Regression
  with {S}obolev Kernels}", year = 2021}
@misc{by:number, title={Kernels}, url = {https://arxiv.org/abs/2102.03594v2}}
@misc{last, year=2021,
  title = {Online nonparametric regression with Sobolev kernels}
}
% a remark
@misc{longer, title = {A note on online nonparametric regression with Sobolev kernels}}
@misc{remark, title = {Other}, abstract = {We improve on arXiv:2102.03594.}}"""
ITEMS = r"""\begin{thebibliography}{9}
\bibitem[Zadorozhnyi et~al.(2021){Zadorozhnyi, Gaillard}]{item} O.~Zadorozhnyi et al.
\newblock Online nonparametric regression with {S}obolev kernels.
\bibitem{longer} A. Other. A note on online nonparametric regression with Sobolev kernels.
\bibitem{short} arXiv:2102.03594.
\bibitem{other} A. Other. Kernels. \end{thebibliography} See 2102.03594."""
BIBLATEX = (
    r"\entry{entry}{misc}{} \field{title}{Online nonparametric regression with Sobolev kernels} \endentry"
)


@pytest.mark.parametrize(
    ("text", "others", "keys"),
    [
        (r"\bibliography{none, refs}", {"refs.bib": BIB}, {"by-title", "by:number", "last"}),
        (r"\addbibresource{refs.bib}", {"refs.bib": BIB}, {"by-title", "by:number", "last"}),
        (r"\bibliography{refs}", {"main.bbl": ITEMS}, {"item", "short"}),
        ("", {"main.bbl": BIBLATEX}, {"entry"}),
        (ITEMS, {}, {"item", "short"}),
    ],
)
def test_the_paper_is_known_by_its_title_or_its_number(draft, text, others, keys):
    assert keys_of(read(draft(text, others)), TITLE, REFERENCE)[0] == keys | {REFERENCE.key}
