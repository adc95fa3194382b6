"""Every fact in a reason is true of the cow, and speaks for her code."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core.mastitis.estimator import AnfisClassifier
from core.mastitis.model import CodeModel, shipped_code_model
from core.mastitis.pipeline import fit_model
from core.report.mastitis.codes import worded_codes

CHANCES = ["p_I", "p_II", "p_III"]
# Each fact's field, and the range in which it is true.
FACTS = {
    "SCC is low": ("scc", 0, 100),
    "SCC is between 100,000 and 200,000": ("scc", 100, 200),
    "SCC is high": ("scc", 200, np.inf),
    "her last count was low": ("previous_scc", 0, 100),
    "her last count was under 200,000": ("previous_scc", 0, 200),
    "her last count was high": ("previous_scc", 200, np.inf),
    "yield is down": ("milk", 0, 27),
    "yield is up": ("milk", 33, np.inf),
    "early in lactation": ("dim", 0, 100),
    "in mid lactation": ("dim", 100, 200),
    "late in lactation": ("dim", 200, np.inf),
    "first lactation": ("parity", 1, 2),
    "second or third lactation": ("parity", 2, 4),
    "fourth lactation or later": ("parity", 4, np.inf),
}


def cows(rng, rows):
    return pd.DataFrame(
        {
            "scc": np.exp(rng.normal(5.5, 1.4, rows)).round().clip(5),
            "previous_scc": np.exp(rng.normal(5, 1.2, rows)).round().clip(5),
            "dim": rng.integers(5, 400, rows),
            "parity": rng.integers(1, 7, rows),
            "lactose": rng.normal(4.7, 0.3, rows).round(2),
        }
    ).astype(float)


def farm_model(seed):
    """Each farm's vet goes by another mix of the figures, and by much else."""
    rng = np.random.default_rng(seed)
    records = cows(rng, 300)
    scaled = (records.rank() / len(records)).to_numpy()
    severity = scaled @ [1, *rng.normal(0, 1, 4)] + rng.normal(0, 0.5, len(records))
    codes = np.digitize(severity, np.quantile(severity, [0.45, 0.6]))
    return fit_model(records, codes, "pearson", AnfisClassifier(memberships=2, random_state=seed))


def saved_model():
    return CodeModel.from_file((Path(__file__).parents[1] / "saved/mastitis-1.json").read_bytes())


def stated(reason):
    facts = [FACTS[text] for text in FACTS if text in reason]
    for under, more in re.findall(r"Lactose is (?:under (\d\.?\d*)|(\d\.?\d*) or more)", reason):
        facts.append(("lactose", float(more or 0), float(under or "inf")))
    return facts


@pytest.fixture(scope="module", params=["shipped", "saved", 0, 1, 2, 3])
def case(request):
    makers = {"shipped": shipped_code_model, "saved": saved_model}
    model = makers[request.param]() if request.param in makers else farm_model(request.param)
    rng = np.random.default_rng(7)
    entries = cows(rng, 1500).assign(milk=rng.uniform(21, 36, 1500), usual_milk=30.0)
    entries = entries.mask(rng.random(entries.shape) < 0.1).assign(cow="", problem="")
    return model, entries, worded_codes(entries, model)


def test_facts_are_true_and_support_the_code(case):
    model, entries, coded = case
    without = {name: entries.assign(**{name: np.nan}) for name, _, _ in FACTS.values()}
    without |= {"scc": entries.assign(scc=50.0), "lactose": entries.assign(lactose=np.nan)}
    otherwise = {name: model.probabilities(frame) for name, frame in without.items()}
    chances, checked = model.probabilities(entries), 0
    for row, (code, reason) in enumerate(coded[["code", "why"]].to_numpy()):
        for name, lowest, highest in stated(reason):
            assert lowest <= entries.at[row, name] < highest, reason
            if code == "I":
                assert (name, highest) in [("scc", 100), ("scc", 200)], reason
            else:
                worse = slice(len(code) - 1, None)
                assert chances[row, worse].sum() > otherwise[name][row, worse].sum(), reason
                checked += 1
    assert checked > 100


def test_a_code_that_is_not_the_likeliest_is_explained(case):
    _, _, coded = case
    coded = coded[coded["code"] != ""]
    chances = coded[CHANCES].to_numpy()
    own = chances[np.arange(len(coded)), coded["code"].str.len() - 1]
    reasons = coded["why"][own < chances.max(axis=1)].astype(str)
    assert reasons.str.contains("By rule|times the ordinary risk|not the likeliest alone").all()
