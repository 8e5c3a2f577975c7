"""One box-constrained quadratic program with one equality:

    minimize ½ βᵀKβ − yᵀβ   subject to   lo ≤ β ≤ hi,   Σβ = 0.

The gradient g = y − Kβ is kept for every variable. β is optimal when some b has g ≤ b wherever
β can rise and g ≥ b wherever it can fall. Nothing here knows of labels or tasks.
One class has another constant for Σβ, and the ν models add the equality of total.py.

Start reading at pair.py, which is SMO. docs/solver.md gives the order of the rest.
"""
