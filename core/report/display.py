"""Figures in the user's units, rounded to what is known."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..farm.settings import Settings
from ..records.choices import MilkUnit
from ..records.values.yields import KG_PER
from ..units import cells, linear_score, rounded_cells

MILK_SYMBOLS = {MilkUnit.KG: "kg", MilkUnit.LITRES: "L", MilkUnit.POUNDS: "lb"}
PRICED_PER = {MilkUnit.KG: "kg", MilkUnit.LITRES: "litre", MilkUnit.POUNDS: "hundredweight"}
POUNDS_IN_HUNDREDWEIGHT = 100
COWS_NAMED = 8
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


@dataclass(frozen=True)
class Display:
    """The tank is always in cells/mL, as the buyer's limits are."""

    milk_unit: MilkUnit = MilkUnit.KG
    scores: bool = False

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.show_milk or MilkUnit.KG, bool(settings.show_scores))

    @property
    def milk_symbol(self) -> str:
        return MILK_SYMBOLS[self.milk_unit]

    @property
    def kg_per_unit(self) -> float:
        return KG_PER[self.milk_unit]

    def milk(self, kg: float) -> str:
        """
        >>> Display().milk(23.04), Display(MilkUnit.POUNDS).milk(1000)
        ('23.0 kg', '2,205 lb')
        """
        amount = kg / self.kg_per_unit
        return f"{amount:,.{1 if amount < 100 else 0}f} {self.milk_symbol}"

    @property
    def priced_per(self) -> str:
        return PRICED_PER[self.milk_unit]

    @property
    def kg_priced(self) -> float:
        """The milk that one price is for."""
        return self.kg_per_unit * (
            POUNDS_IN_HUNDREDWEIGHT if self.milk_unit == MilkUnit.POUNDS else 1
        )

    def price(self, per_kg: float) -> str:
        return f"{per_kg * self.kg_priced:,.4g} per {self.priced_per}"

    @property
    def count_unit(self) -> str:
        return "linear score" if self.scores else "thousand cells/mL"

    @property
    def counts_note(self) -> str:
        return (
            "Counts are linear scores." if self.scores else "Counts are in thousands of cells/mL."
        )

    def counts(self, scc: pd.Series) -> pd.Series:
        """For a table."""
        return pd.Series(linear_score(scc), scc.index).round(1) if self.scores else scc.round()

    def count(self, scc: float) -> str:
        return f"linear score {linear_score(scc):.1f}" if self.scores else cells(scc)

    def span(self, low: float, high: float) -> str:
        """
        >>> Display().span(386, 2712), Display(scores=True).span(100, 400)
        ('386,000 to 2.7 million', '3.0 to 5.0')
        """
        if self.scores:
            return f"{linear_score(low):.1f} to {linear_score(high):.1f}"
        return f"{rounded_cells(low)} to {rounded_cells(high)}"

    def forecasts(self, cows: pd.DataFrame) -> pd.Series:
        """Each forecast with its range, for a table."""
        form = "{:.1f} ({:.1f}–{:.1f})" if self.scores else "{:,.0f} ({:,.0f}–{:,.0f})"
        known = cows[["forecast", "low", "high"]].dropna()
        figures = (
            linear_score(known) if self.scores else np.where(known > 1000, known.round(-2), known)
        )
        return pd.Series([form.format(*row) for row in figures.tolist()], known.index, str).reindex(
            cows.index
        )


def money(amount: float) -> str:
    """Three figures, in the user's own currency.

    >>> money(31_456.7), money(8.26)
    ('31,500', '8')
    """
    return f"{float(f'{amount:.3g}'):,.0f}"


def in_own_direction(text: str) -> str:
    """So that a name in Urdu neither reads backwards nor turns its neighbours round."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def named(tags: pd.Series, most: int = COWS_NAMED) -> str:
    """
    >>> named(pd.Series(["7", "8"])), named(pd.Series(["7", "8", "9", "10"]), 2)
    ('7 and 8', '7, 8 and 2 more')
    """
    names = [in_own_direction(str(tag)) for tag in tags.head(most)]
    *first, last = [*names, f"{len(tags) - most:,} more"] if len(tags) > most else names or [""]
    return f"{', '.join(first)} and {last}" if first else last
