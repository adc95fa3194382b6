"""The plain measurements of a record: their units and the values that are possible."""

import numpy as np

from ..units import Floats

POSSIBLE_COUNTS = (0.5, 50_000)
# Wide enough for buffalo and for sick cows: anything outside is a slip, not an animal.
POSSIBLE = {
    "scc": POSSIBLE_COUNTS,
    "previous_scc": POSSIBLE_COUNTS,
    "parity": (1, 25),
    "dim": (0, 2000),
    "milk": (0, 150),
    "usual_milk": (0.1, 150),
    "fat": (0.3, 20),
    "protein": (1, 12),
    "lactose": (1, 8),
    "urea": (0.1, 150),
}
LABELS = {
    "herd": "Herd",
    "cow": "Cow",
    "test_date": "Test date",
    "calving_date": "Calving date",
    "parity": "Lactation number",
    "dim": "Days in milk",
    "milk": "Milk",
    "fat": "Fat",
    "protein": "Protein",
    "lactose": "Lactose",
    "urea": "Urea",
    "scc": "SCC",
    "score": "Linear score",
    "milking": "Milking",
    "quarter": "Quarter",
    "previous_scc": "Previous SCC",
    "usual_milk": "Usual milk",
    "abnormal_milk": "Abnormal milk",
    "swollen_udder": "Swollen udder",
    "sick_cow": "Sick cow",
    "vet_treated": "Under treatment",
    "cmt": "Paddle test (CMT)",
}


def typical(values: Floats) -> float:
    """The median of the positive values, from an even sample where there are very many."""
    positive = values[values > 0]
    return float(np.median(positive[:: 1 + len(positive) // 5000])) if len(positive) else np.nan
