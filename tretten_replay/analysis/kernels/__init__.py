"""The inner loops of the solver and the review, written once for plain Python and for Numba.

A kernel takes integers and one flat `memory`, laid out in `layout`, and keeps within 63 bits, so
that it gives the same result either way. It knows no card rules: `tables` asks the engine for them.
Every kernel stops when the first player goes out.
"""
