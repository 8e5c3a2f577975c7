"""Names for the kinds of array."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

# The metadata is the dtype and the number of dimensions: the solver is compiled for exactly these.
Vector = Annotated[NDArray[np.float64], np.float64, 1]
Matrix = Annotated[NDArray[np.float64], np.float64, 2]
Indices = Annotated[NDArray[np.int64], np.int64, 1]
Mask = Annotated[NDArray[np.bool_], np.bool_, 1]
