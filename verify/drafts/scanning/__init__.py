"""Judges what `tex` finds in a draft.

scan      the whole job: from files to findings, counts of links and a Paper
marks     what a `% verify` comment asks for
steps     the links that are claims of the draft, and which rest on which
reader    one such link as a question for the prover
unmarked/ the other links: which look wrong, and which are quickly proved
citing    the verdict on each cited place of the audited paper, and on each quoted bound
findings  what comes out, as a compiler's messages, GitHub's annotations and JSON; page.html is for the report
"""
