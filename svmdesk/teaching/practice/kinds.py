"""The kinds of exercise, by name. Naming them loads none of their code."""

from svmdesk.text import mark

KINDS = {
    "support": mark("Support vectors"),
    "hard": mark("Hard margin"),
    "alpha": mark("Lagrange multipliers"),
    "soft": mark("Soft margin"),
    "kernel": mark("Evaluating a kernel"),
    "map": mark("Evaluating a feature map"),
    "smo": mark("One SMO update"),
    "remove": mark("Removing a point"),
    "penalty": mark("Raising C"),
    "gamma": mark("Raising γ"),
}
MOST_PROBLEMS = 1000
