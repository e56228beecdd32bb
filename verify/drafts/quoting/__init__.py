"""Does a theorem give the bound that someone quotes from it? Nothing here knows which paper it is from.

reading  a bound as it is typed: its left side, its direction, its O and its o(1)
growth   a bound as a sum of terms c * n^a * log(n)^b * log(log(n))^k
judging  the prover's work: compares the terms of two bounds, and finds the parameters where the quote is right
answer   what is said of the quote
"""
