"""From the model's probabilities and what the person saw to a code, a reason and next steps."""

import numpy as np
import pandas as pd

from ..records.fields import LABELS, OBSERVED
from ..records.values.signs import ABSENT, PRESENT, SIGNS, SUSPECTED, UNCLEAR
from ..units import Bools, Floats
from .findings import Finding, level_of, reason_for, steps_for
from .model import CODES, CodeModel
from .reasons import explain

COLUMNS = ["cow", "code", "p_I", "p_II", "p_III", "reason", "herd", "test_date"]
MEANINGS = {"I": "healthy", "II": "suspected or subclinical", "III": "clinical or needs the vet"}
SUSPECT_SCC = 200
FRESH_DAYS = 5
# A quarter of the US clinical cases fell this far, and one control day in forty.
COLLAPSED_SHARE = 2 / 3


def code_entries(entries: pd.DataFrame, model: CodeModel) -> pd.DataFrame:
    """`COLUMNS`, `next_step` and what lists are sorted by, for each entry in order.

    The probabilities are the model's, from the records alone, also where a rule set the code.
    `model_code` is the code that they give.
    """
    chances = model.probabilities(entries)
    chances[entries.reindex(columns=model.fields).isna().all(axis=1)] = np.nan
    findings = _findings(entries, model, chances)
    notes = entries.reindex(columns=["problem", "unclear"], fill_value="")
    unnamed = findings[Finding.UNCLEAR_SIGN] & (notes["unclear"] == "")
    notes.loc[unnamed, "unclear"] = _unclear_signs(entries[unnamed])
    # Thousands of cows share their findings, so each combination is put into words once.
    cases = notes.assign(
        found=sum(rows.astype(np.int64) << bit for bit, rows in enumerate(findings.values())),
        from_records=explain(entries, model, chances),
    )
    which = cases.groupby(list(cases), sort=False, observed=True).ngroup().to_numpy()
    distinct = cases.iloc[np.unique(which, return_index=True)[1]]
    worded = pd.DataFrame(
        _in_words({f for bit, f in enumerate(findings) if found >> bit & 1}, why, problem, unclear)
        for problem, unclear, found, why in distinct.to_numpy().tolist()
    )
    coded = worded.astype({"reason": "category", "next_step": "category"}).take(which)
    return coded.set_axis(entries.index).assign(
        cow=entries["cow"],
        herd=entries.get("herd", ""),
        test_date=entries.get("test_date", pd.NaT),
        **{f"p_{code}": column.round(4) for code, column in zip(CODES, chances.T, strict=True)},
        model_code=pd.Categorical.from_codes(model.levels(chances), pd.Index(CODES)),
        earlier_record=findings[Finding.EARLIER_RECORD],
    )


def _findings(entries: pd.DataFrame, model: CodeModel, chances: Floats) -> dict[Finding, Bools]:
    names = ["scc", "dim", "milk", "usual_milk", "earlier_record", *OBSERVED]
    facts = {name: c.to_numpy(float) for name, c in entries.reindex(columns=names).items()}
    level, counted = model.levels(chances), ~np.isnan(facts["scc"])
    # No milk and no count is a dry cow.
    milked = counted | (facts["milk"] > 0)
    return {Finding(name): facts[name] == PRESENT for name in (*SIGNS, "clinical_case")} | {
        Finding.PADDLE_POSITIVE: facts["cmt"] == PRESENT,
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
    }


def _unclear_signs(entries: pd.DataFrame) -> list[str]:
    """Where the cells themselves are not at hand, as in the loaded herd, their signs are named."""
    labels = np.array([f"her entry for “{LABELS[name]}”" for name in OBSERVED])
    unclear = entries.reindex(columns=OBSERVED).eq(UNCLEAR).to_numpy()
    return ["; ".join(labels[row]) for row in unclear]


def _in_words(
    found: set[Finding], from_records: str, problem: str, unclear: str
) -> dict[str, str | int]:
    code, urgency = level_of(found)
    sentences = [reason_for(found, from_records)]
    if Finding.UNCLEAR_SIGN in found:
        sentences.append(f"Not understood: {unclear}.")
    if problem:
        sentences.append(f"Not used: {problem}.")
    return {
        "code": code,
        "reason": " ".join(sentences),
        "next_step": " ".join(steps_for(found)),
        "urgency": urgency,
    }


def sickest_first(coded: pd.DataFrame) -> pd.DataFrame:
    """Sick cows, then other signs, then records alone. Earlier records follow, newest first."""
    ranked = coded.assign(then=coded["test_date"].where(coded["earlier_record"]))
    order = {"earlier_record": True, "then": False, "urgency": True, "p_III": False}
    return ranked.sort_values(list(order), ascending=list(order.values())).drop(columns="then")


def code_table(coded: pd.DataFrame) -> pd.DataFrame:
    """What the CSV holds. Its reason carries the next steps, so that no warning gets lost."""
    pairs = coded.groupby(["reason", "next_step"], observed=True)
    texts = [f"{reason} {steps}" for reason, steps in pairs.size().index]
    reason = pd.Categorical(texts).take(pairs.ngroup().to_numpy())
    # Formatting each distinct value once halves the time that a large file takes to write.
    formats = {f"p_{code}": "{:g}" for code in CODES} | {"test_date": "{:%Y-%m-%d}"}
    written = {
        name: coded[name].astype("category").cat.rename_categories(form.format)
        for name, form in formats.items()
    }
    return coded[COLUMNS].assign(reason=reason, **written)


def missing_inputs(entries: pd.DataFrame, model: CodeModel) -> list[str]:
    """What a farm's own model reads that these entries have no column for."""
    absent = [] if model.ordinary_risk else [name for name in model.fields if name not in entries]
    return [LABELS.get(name, name) for name in absent]


def scc_curve(entry: pd.DataFrame, model: CodeModel) -> pd.DataFrame:
    """One cow coded at counts from 10,000 to 10 million, with all else as it is."""
    counts = np.unique([*np.geomspace(10, 10_000, 120).round(), SUSPECT_SCC])
    varied = entry.iloc[[0] * len(counts)].reset_index(drop=True).assign(scc=counts)
    return code_entries(varied, model).assign(scc=counts)
