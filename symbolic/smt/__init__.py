"""Puts conditions on real and whole numbers to z3.

    solver        asks whether conditions can hold together, within a fixed count of z3's steps
    contexts      says which problems share z3's state
    watchdog      ends a try that takes processor time without counting steps
    encoding      writes them as SMT-LIB over polynomials, with no division or root in it
    axioms        when an expression is defined, and true facts about roots, powers, exp, log and floor
    simplifying   uses the solver to say where something holds in few and plain conditions

Whatever is not a polynomial becomes one more variable, tied down by the axioms. So "unsat" is always sound,
but a model may be spurious unless its problem is `faithful`.
"""
