"""Every view, in the order of its tab."""

from svmdesk.ui.views.formulas import Formulas
from svmdesk.ui.views.gram import GramView
from svmdesk.ui.views.lift import LiftView
from svmdesk.ui.views.loss import Loss
from svmdesk.ui.views.own_line import OwnLine
from svmdesk.ui.views.path import PathView
from svmdesk.ui.views.probability import Probability
from svmdesk.ui.views.race import Race
from svmdesk.ui.views.sheet import Sheet
from svmdesk.ui.views.smo import Smo
from svmdesk.ui.views.test_points import TestPoints
from svmdesk.ui.views.tune import Tune
from svmdesk.ui.views.worked import WorkedView

SHEETS: dict[str, type[Sheet]] = {
    kind.name: kind
    for kind in (
        Formulas,
        WorkedView,
        Loss,
        OwnLine,
        LiftView,
        GramView,
        TestPoints,
        Tune,
        PathView,
        Smo,
        Race,
        Probability,
    )
}
