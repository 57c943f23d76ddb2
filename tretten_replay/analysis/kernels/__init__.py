"""The inner loops of the solver and the review, written once for plain Python and for Numba.

A kernel takes integers and one flat `memory`, laid out in `layout`, and keeps within 63 bits, so
that it gives the same result either way. It knows no card rules and no prices: `tables` asks the
engine for the one, and `stakes` asks the scoring for the other.
"""
