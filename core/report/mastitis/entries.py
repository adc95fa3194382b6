"""What was read from a cow's record, and what could not be."""

import numpy as np
import pandas as pd

from ...mastitis.typed import Fault, Rejected
from ...records.fields import COUNTS, LABELS, OBSERVED
from ...records.values.sign_cells import UNCLEAR


def not_used(entries: pd.DataFrame) -> pd.Series:
    """For each entry, the values that were left blank and why, or an empty text."""
    if "rejected" in entries:
        return entries["rejected"].map(lambda values: "; ".join(map(_rejection, values)))
    return entries.reindex(columns=["problem"], fill_value="")["problem"]


def not_understood(entries: pd.DataFrame) -> pd.Series:
    """For each entry with an unclear sign, the cells in question.

    Where those are not at hand, as in the loaded herd, their signs are named.
    """
    labels = np.array([f"her entry for “{LABELS[name]}”" for name in OBSERVED])
    unclear = entries.reindex(columns=OBSERVED).eq(UNCLEAR).to_numpy()
    cells = entries.get("unclear_cells", [()] * len(entries))
    texts = [
        "; ".join([f"“{cell.text}” under “{cell.header}”" for cell in quoted] or labels[signs])
        for quoted, signs in zip(cells, unclear, strict=True)
    ]
    return pd.Series(texts, entries.index, dtype=object)


def _rejection(rejected: Rejected) -> str:
    value, stated = rejected.value, f"{LABELS[rejected.field]} {rejected.value:,.10g}"
    if rejected.fault is Fault.DOUBTFUL:
        return (
            f"{stated} would be {value / 1000:g} million cells/mL; "
            f"for {value:,.10g} cells/mL, type {value / 1000:g}"
        )
    if rejected.field in COUNTS and value > 0:
        return f"{stated} is not possible (counts are in thousands: 250 means 250,000)"
    return f"{stated} is not possible"
