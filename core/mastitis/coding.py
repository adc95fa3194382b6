"""From the model's probabilities and what the person saw to a code, a reason and a next step."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..records.measures import LABELS
from ..records.signs import OBSERVED
from ..units import Floats
from .model import CODES, CodeModel
from .rules import strongest_rule

COLUMNS = ["cow", "code", "p_I", "p_II", "p_III", "reason"]
MEANINGS = {"I": "healthy", "II": "suspected or subclinical", "III": "clinical or needs the vet"}
SUSPECT_SCC = 200
FRESH_DAYS = 5


class Outcome(NamedTuple):
    code: str
    reason: str
    next_step: str


EXAMINE = "Examine her today. Strip each quarter, feel the udder and take her temperature."
ASK_VET = "Keep her milk out of the tank, take a sample for culture and talk to the vet today."
PADDLE = "Paddle-test (CMT) each quarter, and look at her next count."
CULTURE = "Milk her last, and ask the vet about a culture of the positive quarter."
# The first that applies decides. Observations come before the model, so they can only raise a code.
OUTCOMES = {
    "sick_cow": Outcome("III", "By rule: the cow is sick.", "Call the vet now."),
    "abnormal_milk": Outcome("III", "By rule: her milk is abnormal.", ASK_VET),
    "swollen_udder": Outcome("III", "By rule: her udder is swollen.", ASK_VET),
    "vet_treated": Outcome("III", "By rule: she is under treatment.", "Follow the vet's plan."),
    "referred": Outcome("III", "From her records", EXAMINE),
    "cmt": Outcome("II", "By rule: her paddle test is positive.", CULTURE),
    "inflamed": Outcome("II", "From her records", PADDLE),
    "high_count": Outcome("II", "By rule: her SCC is 200,000 cells/mL or more.", PADDLE),
    "no_count": Outcome("", "No code: there is no usable SCC.", "Get a count, or paddle-test her."),
    "healthy": Outcome("I", "No sign in these records", "Still check her milk and udder."),
}
WITHDRAWAL = " Keep her milk out of the tank until the withdrawal period is over."
FRESH_COW = " Caution: counts run high in the first 5 days after calving, so test her again."


def code_entries(entries: pd.DataFrame, model: CodeModel) -> pd.DataFrame:
    """`COLUMNS`, `next_step` and `outcome` for each entry, in order.

    The probabilities are the model's, from the records alone, also where a rule set the code.
    """
    facts = entries.reindex(columns=["scc", "dim", *OBSERVED]).astype(float)
    chances = model.probabilities(entries)
    unread = entries.reindex(columns=model.fields).isna().all(axis=1)
    chances[unread] = np.nan
    level = model.levels(chances)
    applies = {name: facts[name] == 1 for name in OBSERVED} | {
        "referred": level == 2,
        "inflamed": level == 1,
        "high_count": facts["scc"] >= SUSPECT_SCC,
        "no_count": np.isnan(chances[:, 0]),
        "healthy": True,
    }
    which = np.select([applies[name] for name in OUTCOMES], range(len(OUTCOMES)))
    coded = pd.DataFrame(OUTCOMES.values(), dtype=object).assign(outcome=list(OUTCOMES)).take(which)
    coded = coded.set_axis(entries.index)
    treated = np.where(applies["vet_treated"], WITHDRAWAL, "").astype(object)
    fresh = np.where((facts["dim"] < FRESH_DAYS) & facts["scc"].notna(), FRESH_COW, "").astype(
        object
    )
    problems = [
        f" Not used: {problem}." if problem else "" for problem in entries["problem"].tolist()
    ]
    detail = _detail(entries, model, coded["outcome"].to_numpy(), chances)
    return coded.assign(
        cow=entries["cow"],
        **{f"p_{code}": column.round(4) for code, column in zip(CODES, chances.T, strict=True)},
        reason=coded["reason"] + detail + np.array(problems, dtype=object),
        next_step=coded["next_step"] + treated + fresh,
    )


def _detail(
    entries: pd.DataFrame, model: CodeModel, outcome: np.ndarray, chances: Floats
) -> np.ndarray:
    """The rest of the reason, where the model decided."""
    detail = np.full(len(entries), "", dtype=object)
    referred, others = outcome == "referred", np.isin(outcome, ["inflamed", "healthy"])
    for rows, stage in ((others, model.stages[0]), (referred, model.stages[-1])):
        if rows.any():
            detail[rows] = ": " + strongest_rule(stage, entries[rows]) + "."
    if model.ordinary_risk:
        times = chances[referred, 2] / model.ordinary_risk
        detail[referred] += [
            f" That is {t:.0f} times the ordinary risk of a clinical case." for t in times
        ]
    return detail


def code_table(coded: pd.DataFrame) -> pd.DataFrame:
    """What the CSV holds. Its reason carries the next step, so that no warning gets lost."""
    return coded[COLUMNS].assign(reason=coded["reason"] + " " + coded["next_step"])


def missing_inputs(entries: pd.DataFrame, model: CodeModel) -> list[str]:
    """What a farm's own model reads that these entries have no column for."""
    absent = [] if model.ordinary_risk else [name for name in model.fields if name not in entries]
    return [LABELS.get(name, name) for name in absent]


def scc_curve(entry: pd.DataFrame, model: CodeModel) -> pd.DataFrame:
    """One cow coded at counts from 10,000 to 10 million, with all else as it is."""
    counts = np.unique([*np.geomspace(10, 10_000, 120).round(), SUSPECT_SCC])
    varied = entry.iloc[[0] * len(counts)].reset_index(drop=True).assign(scc=counts)
    return code_entries(varied, model).assign(scc=counts)
