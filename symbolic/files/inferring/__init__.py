"""Entries that are taken on trust, and entries that are to follow from others.

graph       checks that `uses` names claims, and goes round in no circle
quantities  which names of a lemma stand for what it describes, and which for any value in a range
posing      each entry as trees, read so that one name means one thing in all of them
lemmas      a job for the prover: can a lemma, or several together, be true?
theorems    another: does a claim follow from its premises by the kernel's rules?
hypotheses  what those rules do not see: a limit that follows from another, and points left out without a word
"""
