"""Where the stand-alone application starts."""

import os
import sys
from pathlib import Path

for name in ("stdout", "stderr"):  # without a console there are none
    setattr(sys, name, getattr(sys, name) or open(os.devnull, "w"))  # noqa: PTH123, SIM115

if sys.argv[1:2] == ["--compile-solver"]:  # `jit.COMPILE_OPTION`, which would load numpy
    from svmdesk.solver.lowlevel import child

    child.main(Path(sys.argv[2]))

from svmdesk.cli import main  # noqa: E402

sys.exit(main())
