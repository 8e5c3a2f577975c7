"""The course's formulas, as templates."""

from svmdesk.readout.formulas import Template
from svmdesk.text import tr


def two_class_templates() -> list[Template]:
    norm, slack = r"\frac{1}{2}\|w\|^2", r"« | {}+ C\sum_n \xi_n»"
    constraint = r"t_n f(x_n) - 1« + \xi_n»"
    return [
        (
            "primal",
            tr("Primal problem"),
            [
                rf"\min | {norm}{slack} | , \quad f(x) = w^\top PHI_X + b",
                r"t_n f(x_n) \ge 1 | «{}- \xi_n, \quad \xi_n \ge 0»",
            ],
            [
                (tr("A point lies this far from the boundary."), r"|f(x_n)|\,/\,\|w\|"),
                (tr("Scale w and b so that the margins are f = ±1."), r"t_n f(x_n) \ge 1"),
                (
                    tr("The widest margin has the shortest w."),
                    rf"\max\; 2/\|w\| \iff \min\; {norm}",
                ),
                (tr("Let a point fall short, at the price C."), r"«t_n f(x_n) \ge 1 - \xi_n»"),
            ],
        ),
        (
            "lagrangian",
            tr("Lagrangian"),
            [
                rf"L = | {norm}{slack}« | {{}}- \sum_n \mu_n \xi_n»",
                rf"{{}}- \sum_n \alpha_n [{constraint}]",
            ],
            [
                (
                    tr("Write each constraint as “≥ 0”."),
                    rf"{constraint} \ge 0«, \quad \xi_n \ge 0»",
                ),
                (
                    tr("Give each a multiplier, and subtract."),
                    r"\alpha_n \ge 0«, \quad \mu_n \ge 0»",
                ),
                (
                    tr("A broken constraint lets L grow without end, so this is the primal."),
                    r"\min_{w,b«,\xi»} \max_{\alpha«,\mu»} L",
                ),
            ],
        ),
        (
            "stationarity",
            tr("Stationarity"),
            [
                r"w = | \sum_n \alpha_n t_n PHI",
                r"\sum_n \alpha_n t_n = 0« | , \quad \alpha_n + \mu_n = C»",
            ],
            [
                (
                    tr("L is least in w."),
                    r"\partial L/\partial w = w - \sum_n \alpha_n t_n PHI = 0",
                ),
                (tr("L is least in b."), r"\partial L/\partial b = -\sum_n \alpha_n t_n = 0"),
                (
                    tr("L is least in each ξ."),
                    r"«\partial L/\partial \xi_n = C - \alpha_n - \mu_n = 0»",
                ),
            ],
        ),
        (
            "dual",
            tr("Dual problem"),
            [
                r"\max | \sum_n \alpha_n | {}- \frac{1}{2}\alpha^\top H \alpha | , "
                r"\quad H_{mn} = t_m t_n K(x_m,x_n)",
                r"0 \le \alpha_n« \le C», \quad \sum_n \alpha_n t_n = 0",
            ],
            [
                (
                    tr("Put stationarity into L. The term in b vanishes."),
                    r"b \sum_n \alpha_n t_n = 0",
                ),
                (
                    tr("So do those in ξ, and μ ≥ 0 caps α at C."),
                    r"«\sum_n (C - \alpha_n - \mu_n)\, \xi_n = 0»",
                ),
                (
                    tr("Those in w leave −½‖w‖²."),
                    rf"{norm} - w^\top \sum_n \alpha_n t_n PHI = -{norm}",
                ),
                (
                    tr("Only inner products remain, which the kernel gives."),
                    r"\|w\|^2 = \sum_{m,n} \alpha_m \alpha_n t_m t_n K(x_m,x_n) "
                    r"= \alpha^\top H \alpha",
                ),
                (
                    tr("In matrix form:"),
                    r"\max\; \mathbf{1}^\top \alpha - \frac{1}{2}\alpha^\top H \alpha, "
                    r"\quad t^\top \alpha = 0",
                ),
            ],
        ),
        (
            "kkt",
            tr("KKT: complementarity, feasibility"),
            [
                rf"\alpha_n [{constraint}] = 0« | , \quad \mu_n \xi_n = 0»",
                rf"\alpha_n«, \mu_n, \xi_n» \ge 0, \quad | {constraint} \ge 0",
            ],
            [
                (
                    tr("Complementarity: of a multiplier and its constraint, at least one is 0."),
                    rf"\alpha_n [{constraint}] = 0«, \quad \mu_n \xi_n = 0»",
                ),
                (
                    tr("Off the margin a constraint is slack, so its multiplier is 0."),
                    r"t_n f(x_n) > 1 \Rightarrow \alpha_n = 0",
                ),
                (
                    tr("A free support vector lies on the margin."),
                    r"0 < \alpha_n« < C» \Rightarrow t_n f(x_n) = 1",
                ),
                (tr("Slack needs μ = 0, and so α = C."), r"«\xi_n > 0 \Rightarrow \alpha_n = C»"),
            ],
        ),
        (
            "decision",
            tr("Decision function"),
            [r"f(x) = | \sum_n \alpha_n t_n K(x_n,x) | {}+ b", "KERNEL"],
            [
                (
                    tr("Put w into f. Only support vectors count."),
                    r"f(x) = \sum_n \alpha_n t_n K(x_n,x) + b",
                ),
                (
                    tr("A free support vector has f = t, which gives b."),
                    r"b = t_s - \sum_n \alpha_n t_n K(x_n,x_s)",
                ),
            ],
        ),
    ]
