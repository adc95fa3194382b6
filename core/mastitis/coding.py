"""From the model's probabilities and what the person saw to a code, and what is behind it."""

import numpy as np
import pandas as pd

from ..records.fields import OBSERVED
from ..records.values.sign_cells import ABSENT, PRESENT, SUSPECTED, UNCLEAR
from ..units import Bools, Floats
from .findings import Finding, level_of
from .grounds import grounds_for
from .model import CODES, CodeModel

SUSPECT_SCC = 200
FRESH_DAYS = 5
# A quarter of the US clinical cases fell this far, and one control day in forty.
COLLAPSED_SHARE = 2 / 3


def code_entries(entries: pd.DataFrame, model: CodeModel) -> pd.DataFrame:
    """For each entry in order: her `code`, `urgency`, `findings` (a `Finding`) and `grounds`.

    The probabilities are the model's, from the records alone, also where a rule set the code.
    `model_code` is the code that they give.
    """
    chances = model.probabilities(entries)
    chances[entries.reindex(columns=model.fields).isna().all(axis=1)] = np.nan
    findings = _findings(entries, model, chances)
    bits = np.sum([finding.value * rows for finding, rows in findings.items()], axis=0)
    # Thousands of cows share their findings, so each combination is judged once.
    which, distinct = pd.factorize(bits)
    found = [Finding(value) for value in distinct.tolist()]
    levels = pd.DataFrame(map(level_of, found), columns=["code", "urgency"]).take(which)
    return levels.set_axis(entries.index).assign(
        findings=pd.Categorical.from_codes(which, pd.Index(pd.Series(found, dtype=object))),
        grounds=grounds_for(entries, model, chances),
        cow=entries["cow"],
        herd=entries.get("herd", ""),
        test_date=entries.get("test_date", pd.NaT),
        **{f"p_{code}": column.round(4) for code, column in zip(CODES, chances.T, strict=True)},
        model_code=pd.Categorical.from_codes(model.levels(chances), pd.Index(CODES)),
        earlier_record=findings[Finding.EARLIER_RECORD],
    )


def _findings(entries: pd.DataFrame, model: CodeModel, chances: Floats) -> dict[Finding, Bools]:
    names = [
        "scc",
        "dim",
        "milk",
        "usual_milk",
        "earlier_record",
        "kept_out",
        "old_count",
        *OBSERVED,
    ]
    facts = {name: c.to_numpy(float) for name, c in entries.reindex(columns=names).items()}
    level, counted = model.levels(chances), ~np.isnan(facts["scc"])
    # No milk and no count is a dry cow.
    milked = counted | (facts["milk"] > 0)
    signs = {Finding[name.upper()]: facts[name] == PRESENT for name in OBSERVED if name != "cmt"}
    return signs | {
        Finding.PADDLE_POSITIVE: facts["cmt"] >= SUSPECTED,
        Finding.PADDLE_TRACE: facts["cmt"] == SUSPECTED,
        Finding.PADDLE_NEGATIVE: facts["cmt"] == ABSENT,
        Finding.SUSPECTED_CASE: facts["clinical_case"] == SUSPECTED,
        Finding.UNCLEAR_SIGN: np.any([facts[name] == UNCLEAR for name in OBSERVED], axis=0),
        Finding.REFERRED: level == 2,
        Finding.INFLAMED: level == 1,
        Finding.HIGH_COUNT: facts["scc"] >= SUSPECT_SCC,
        Finding.YIELD_COLLAPSE: milked & (facts["milk"] <= COLLAPSED_SHARE * facts["usual_milk"]),
        Finding.NO_COUNT: np.isnan(chances[:, 0]),
        Finding.FRESH: counted & (facts["dim"] < FRESH_DAYS),
        Finding.EARLIER_RECORD: facts["earlier_record"] == 1,
        Finding.OLD_COUNT: facts["old_count"] == 1,
        Finding.KEPT_OUT: facts["kept_out"] == 1,
        Finding.MILK_CLEAR: facts["kept_out"] == 0,
    }


def sickest_first(coded: pd.DataFrame) -> pd.DataFrame:
    """Sick cows, then other signs, then records alone. Earlier records follow, newest first."""
    ranked = coded.assign(then=coded["test_date"].where(coded["earlier_record"]))
    order = {"earlier_record": True, "then": False, "urgency": True, "p_III": False}
    return ranked.sort_values(list(order), ascending=list(order.values())).drop(columns="then")


def missing_inputs(entries: pd.DataFrame, model: CodeModel) -> list[str]:
    """What a farm's own model reads that these entries have no column for."""
    return [] if model.ordinary_risk else [name for name in model.fields if name not in entries]


def scc_curve(entry: pd.DataFrame, model: CodeModel) -> pd.DataFrame:
    """One cow coded at counts from 10,000 to 10 million, with all else as it is."""
    counts = np.unique([*np.geomspace(10, 10_000, 120).round(), SUSPECT_SCC])
    varied = entry.iloc[[0] * len(counts)].reset_index(drop=True).assign(scc=counts)
    return code_entries(varied, model).assign(scc=counts)
