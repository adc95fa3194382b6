"""How the verdicts, the main problem and the forecast's standing spread over French herd-years."""

from collections import Counter

import numpy as np
import pandas as pd

from core import Farm
from core.events.rows import no_events
from core.herd.ranking import Practice
from core.herd.verdicts import Targets, Verdict

from .harness import dhi_table, show
from .herd_folds import unseen_herds

YEARS = range(2007, 2011)


def diagnoses(table: pd.DataFrame) -> None:
    found = pd.concat(
        Practice(table[table["test_date"].dt.year <= year], Targets())
        .verdicts(no_events())
        .assign(year=year)
        for year in YEARS
    )
    worst = found[found["verdict"] == Verdict.WORSE].groupby(["herd", "year"])["figure"].first()
    spread = pd.crosstab(found["figure"], found["verdict"]).reindex(
        columns=list(Verdict), fill_value=0
    )
    spread["Main problem"] = worst.value_counts()
    herd_years = found.groupby(["herd", "year"]).ngroups
    title = f"{herd_years} herd-years, {herd_years - len(worst)} of them with no clear problem"
    show(title, spread.reset_index().to_dict("records"))


def trust() -> None:
    rng, real, shuffled = np.random.default_rng(0), Counter[str](), Counter[str]()
    for model, table in unseen_herds():
        for _, herd in table.groupby("herd", observed=True):
            mixed = herd.assign(scc=rng.permutation(herd["scc"]))
            for tally, tests in ((real, herd), (shuffled, mixed)):
                tally[Farm(tests).review(model=model).counts.record.trust] += 1
    rows = [{"Counts": "As recorded", **real}, {"Counts": "Shuffled", **shuffled}]
    show("Whether to trust the forecast, in herds that it never saw", rows)


if __name__ == "__main__":
    diagnoses(dhi_table())
    trust()
