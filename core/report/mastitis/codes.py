"""Coded cows with their reasons and next steps, for the page and for the CSV."""

import numpy as np
import pandas as pd

from ...mastitis.coding import code_entries
from ...mastitis.findings import Finding, steps_for
from ...mastitis.grounds import Grounds
from ...mastitis.model import CodeModel
from .entries import not_understood, not_used
from .reasons import reason_for
from .steps import steps_in_words

COLUMNS = ["cow", "code", "p_I", "p_II", "p_III", "reason", "herd", "test_date"]


def worded_codes(entries: pd.DataFrame, model: CodeModel) -> pd.DataFrame:
    """`code_entries`, with `why` and `next_step`."""
    coded = code_entries(entries, model)
    findings = coded["findings"].array
    in_doubt = np.array([Finding.UNCLEAR_SIGN in f for f in findings.categories])[findings.codes]
    cases = coded[["findings", "grounds"]].assign(unclear="", unused=not_used(entries))
    cases.loc[in_doubt, "unclear"] = not_understood(entries[in_doubt])
    # Thousands of cows share their findings, so each combination is put into words once.
    which = cases.groupby(list(cases), sort=False, observed=True).ngroup().to_numpy()
    distinct = cases.iloc[np.unique(which, return_index=True)[1]].to_numpy().tolist()
    whys = [_why(model, *case) for case in distinct]
    steps = [steps_in_words(steps_for(found)) for found in findings.categories]
    return coded.assign(
        why=pd.Categorical(whys).take(which), next_step=pd.Categorical(steps).take(findings.codes)
    )


def _why(model: CodeModel, found: Finding, grounds: Grounds, unclear: str, unused: str) -> str:
    sentences = [reason_for(found, grounds, model.referral)]
    if unclear:
        sentences.append(f"Not understood: {unclear}.")
    if unused:
        sentences.append(f"Not used: {unused}.")
    return " ".join(sentences)


def code_table(coded: pd.DataFrame) -> pd.DataFrame:
    """What the CSV holds. Its `reason` carries the next steps too, so no warning gets lost."""
    pairs = coded.groupby(["why", "next_step"], observed=True)
    texts = [f"{why} {steps}" for why, steps in pairs.size().index]
    reason = pd.Categorical(texts).take(pairs.ngroup().to_numpy())
    return coded.assign(reason=reason)[COLUMNS]
