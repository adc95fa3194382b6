"""Her first count after her next calving, under ordinary treatment at drying off.

The records that it learnt from do not show who was treated, so it is not the effect of treating.
"""

from functools import cache

import numpy as np
import pandas as pd

from ..assets import MODELS
from ..errors import InputError
from ..records.timeline.placing import next_sampled
from ..records.timeline.pooling import as_tests
from ..units import Bools, Floats
from .bands import Bands
from .distribution import Distribution
from .forecaster import CowNetworks
from .targets import first_after_calving

FORMAT = "herdlens-scc-gru/after-calving-1"
COLUMNS = ["herd", "cow", "test_date", "p_high", "actual"]


class AfterCalving:
    def __init__(self, onnx_file: bytes) -> None:
        self._networks = CowNetworks(onnx_file, FORMAT)

    def chances(self, table: pd.DataFrame, wanted: Bools, bands: Bands) -> Floats:
        """That each wanted row's cow is red then, when she is no longer in her first lactation."""
        if not wanted.any():
            return np.zeros(0)
        (mixture,) = self._networks.mixtures(table, wanted, [0])
        return Distribution.from_logistics(*mixture).chance_of_reaching(bands.red_from(2)).round(4)

    def backtest(self, table: pd.DataFrame, bands: Bands) -> pd.DataFrame:
        """Each last count before a calving, with `p_high` and the `actual` first count after it."""
        table = as_tests(table, replay=True)
        first, counted = first_after_calving(table), table["scc"].notna().to_numpy()
        last = counted & (next_sampled(table) < 0) & (first >= 0)
        if not last.any():
            raise InputError("No cow in these records has a count both before and after a calving.")
        actual = table["scc"].to_numpy()[first[last]]
        return table[last].assign(
            p_high=self.chances(table, last, bands),
            actual=actual,
            turned_high=actual >= bands.red_from(2),
        )


@cache
def shipped_after_calving() -> AfterCalving:
    return AfterCalving((MODELS / "scc-after-calving.onnx").read_bytes())
