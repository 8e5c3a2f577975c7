"""The formulas of ε-SVR, as templates."""

from svmdesk.readout.formulas import Template
from svmdesk.text import tr

_NORM, _SLACK = r"\frac{1}{2}\|w\|^2", r"{}+ C\sum_n (\xi_n + \xi_n^*)"
_BETA = r"(\alpha_n - \alpha_n^*)"
_ABOVE, _BELOW = r"\varepsilon + \xi_n - r_n", r"\varepsilon + \xi_n^* + r_n"


def regression_templates(by_nu: bool = False) -> list[Template]:
    """By ν, ε is a variable with a price, and that bounds the sum of the multipliers."""
    price = r" | {}+ C\nu N \varepsilon" if by_nu else ""
    gain = (
        rf"\sum_n {_BETA} t_n"
        if by_nu
        else rf"\sum_n [{_BETA} t_n - \varepsilon (\alpha_n + \alpha_n^*)]"
    )
    budget = r", \quad \sum_n (\alpha_n + \alpha_n^*) \le C\nu N" if by_nu else ""
    return [
        (
            "primal",
            tr("Primal problem"),
            [
                rf"\min | {_NORM}{price} | {_SLACK}",
                r"-\varepsilon - \xi_n^* \le r_n \le \varepsilon + \xi_n, \quad r_n = t_n - f(x_n)",
            ],
            [
                (tr("The flattest f has the shortest w."), rf"\min\; {_NORM}"),
                (
                    tr("Every residual should lie within the tube."),
                    r"-\varepsilon \le r_n \le \varepsilon",
                ),
                (
                    tr("Let a point stick out above or below, at the price C."),
                    r"\xi_n \ge 0, \quad \xi_n^* \ge 0",
                ),
            ],
        ),
        (
            "lagrangian",
            tr("Lagrangian"),
            [
                rf"L = | {_NORM}{price} | {_SLACK} | {{}}- \sum_n (\mu_n \xi_n + \mu_n^* \xi_n^*)",
                rf"{{}}- \sum_n \alpha_n [{_ABOVE}] - \sum_n \alpha_n^* [{_BELOW}]",
            ],
            [
                (tr("Write each constraint as “≥ 0”."), rf"{_ABOVE} \ge 0, \quad {_BELOW} \ge 0"),
                (
                    tr("Give each a multiplier, and subtract."),
                    r"\alpha_n, \alpha_n^*, \mu_n, \mu_n^* \ge 0",
                ),
            ],
        ),
        (
            "stationarity",
            tr("Stationarity"),
            [
                rf"w = | \sum_n {_BETA} PHI",
                rf"\sum_n {_BETA} = 0, \quad \alpha_n + \mu_n = \alpha_n^* + \mu_n^* = C",
            ],
            [
                (tr("L is least in w."), rf"\partial L/\partial w = w - \sum_n {_BETA} PHI = 0"),
                (tr("L is least in b."), rf"\partial L/\partial b = -\sum_n {_BETA} = 0"),
                (
                    tr("L is least in each ξ."),
                    r"\partial L/\partial \xi_n = C - \alpha_n - \mu_n = 0",
                ),
            ],
        ),
        (
            "dual",
            tr("Dual problem"),
            [
                rf"\max | {gain} | {{}}- "
                rf"{_NORM}",
                rf"0 \le \alpha_n, \alpha_n^* \le C, \quad \sum_n {_BETA} = 0{budget}",
            ],
            [
                (tr("Put stationarity into L. The term in b vanishes."), rf"b \sum_n {_BETA} = 0"),
                (
                    tr("So do those in ξ, and μ ≥ 0 caps α at C."),
                    r"\sum_n (C - \alpha_n - \mu_n)\, \xi_n = 0",
                ),
                (
                    tr("Only inner products remain, which the kernel gives."),
                    rf"\|w\|^2 = \sum_{{m,n}} (\alpha_m - \alpha_m^*){_BETA} K(x_m,x_n)",
                ),
            ],
        ),
        (
            "kkt",
            tr("KKT conditions"),
            [
                rf"\alpha_n [{_ABOVE}] = 0, \quad \mu_n \xi_n = 0",
                rf"\alpha_n^* [{_BELOW}] = 0, \quad \mu_n^* \xi_n^* = 0",
            ],
            [
                (
                    tr("Inside the tube both multipliers are 0."),
                    r"|r_n| < \varepsilon \Rightarrow \alpha_n = \alpha_n^* = 0",
                ),
                (
                    tr("A free support vector lies on the tube's edge."),
                    r"0 < \alpha_n < C \Rightarrow r_n = \varepsilon",
                ),
                (tr("Slack needs μ = 0, and so α = C."), r"\xi_n > 0 \Rightarrow \alpha_n = C"),
            ],
        ),
        (
            "decision",
            tr("Regression function"),
            [rf"f(x) = | \sum_n {_BETA} K(x_n,x) | {{}}+ b", "KERNEL"],
            [
                (
                    tr("Put w into f. Only support vectors count."),
                    rf"f(x) = \sum_n {_BETA} K(x_n,x) + b",
                ),
                (
                    tr("A free support vector above the curve gives b."),
                    rf"b = t_s - \varepsilon - \sum_n {_BETA} K(x_n,x_s)",
                ),
            ],
        ),
    ]
