"""Finding the painter of a declared view. It is imported when the view is first opened."""

from importlib import import_module

from svmdesk.teaching.catalogue import VIEWS
from svmdesk.ui.views.sheet import Sheet
from svmdesk.workspace.workspace import Workspace


def kind_of(name: str) -> type[Sheet]:
    import_module(f"{__package__}.{VIEWS[name].painter or name}")
    kind: type[Sheet] = next(each for each in Sheet.__subclasses__() if each.name == name)
    return kind


def sheet_for(name: str, workspace: Workspace) -> Sheet:
    return kind_of(name)(workspace)
