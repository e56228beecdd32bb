r"""From the text of one display to its links.

pieces        a display as relations, operators, operands and layout
conditions    the condition that is printed beside a row
remarks       the conditions in \tag, \intertext and other annotations
implications  which relations are the hypotheses of an arrow, and which follow from them
chains        the links: `a = b \le c` has two
"""
