import pytest

from svmdesk.solver.lowlevel import jit


@pytest.fixture(params=["compiled", "uncompiled"])
def both_ways(request):
    if request.param == "compiled":
        yield
    else:
        with jit.uncompiled():
            yield
