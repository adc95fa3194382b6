"""Several herds side by side."""

import numpy as np
import pandas as pd

from ..records.events.diary import Diary, Presence
from ..records.events.log import no_events
from ..records.timeline.placing import herd_test_dates, on_latest_test
from ..records.timeline.pooling import as_tests
from ..scc.bands import Bands
from . import figures
from .figures import Figure
from .status import with_status
from .tank import tank_scc


def rank_herds(
    table: pd.DataFrame, bands: Bands, events: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Each herd today, the highest share of red cows first. Each rate is `NAME` of `NAME_of`."""
    if table.empty:
        names = [f"{name}{part}" for name in ("red", "new", "chronic") for part in ("", "_of")]
        return pd.DataFrame(columns=[*names, "tank"], dtype=float).assign(date=pd.NaT)
    tests = with_status(as_tests(table), bands)
    rows = np.flatnonzero(on_latest_test(tests))
    today = tests.iloc[rows]
    diary = Diary(tests, no_events() if events is None else events, rows)
    in_milk = today[diary.presence_at(rows) == Presence.TESTED]
    tallies = figures.tallies(today)
    healthy, sampled = tallies[Figure.HEALTHY]
    rates = {"red": (~healthy, sampled), "new": tallies[Figure.NEW_INFECTION]}
    flags: dict[str, pd.Series] = {}
    for name, (cases, among) in (rates | {"chronic": tallies[Figure.CHRONIC]}).items():
        flags |= {name: cases & among, f"{name}_of": among}
    herds = pd.DataFrame(flags).groupby(today["herd"], observed=True).sum()
    herds = herds.assign(
        date=herd_test_dates(today).groupby(today["herd"], observed=True).first(),
        tank=pd.Series({h: tank_scc(cows) for h, cows in in_milk.groupby("herd", observed=True)}),
    )
    return herds.iloc[np.argsort(-(herds["red"] / herds["red_of"]).to_numpy(), kind="stable")]
