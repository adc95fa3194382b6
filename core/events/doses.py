"""The one rule for what a dose is, and for which doses mean that her udder was treated."""

import re

import pandas as pd

from ..records.text.vocabulary import EVENTS_FILE, plain
from .kinds import EventKind

_OF_THE_UDDER = re.compile(EVENTS_FILE["diagnoses"]["udder"])


def is_dose(events: pd.DataFrame) -> pd.Series:
    """Any medicine, for any disease, whatever kind of event names it."""
    dated = events["milk_ok_date"].notna() | events["meat_ok_date"].notna()
    return dated | (events["product"] != "") | (events["event"] == EventKind.TREATMENT)


def treats_udder(events: pd.DataFrame) -> pd.Series:
    """Doses in lactation that name a quarter, a case of mastitis or no other disease."""
    diagnoses = events["diagnosis"].unique()
    others = [text for text in diagnoses if text and not _OF_THE_UDDER.search(plain(text))]
    of_udder = (events["quarter"] != "") | (events["event"] == EventKind.CLINICAL)
    elsewhere = events["diagnosis"].isin(others) & ~of_udder
    return is_dose(events) & (events["event"] != EventKind.DRY_OFF) & ~elsewhere


def product_key(product: str) -> str:
    """What two spellings of one product have in common.

    >>> product_key("Pen  & Strep") == product_key("penstrep")
    True
    """
    return re.sub(r"[\s&+/-]", "", product.casefold()) or product


def product_keys(events: pd.DataFrame) -> pd.Series:
    products = events["product"]
    return products.map({name: product_key(name) for name in products.unique()}).astype(str)
