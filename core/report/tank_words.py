"""The tank, what it is worth, and whom to withhold."""

import pandas as pd

from ..herd import figures
from ..herd.money import Prices, Withholding
from ..herd.tank import in_tank
from ..units import cells, counted, percent, rounded_cells
from .display import COWS_NAMED, money, named
from .month import Month

NEEDS_MILK = "The tank figures need a column of milk yields."
NONE_IN_MILK = "No cow is in milk."
DAYS_A_MONTH = 30


def no_tank_in_words(month: Month) -> str:
    return NEEDS_MILK if len(month.review.cows) else NONE_IN_MILK


def tank_in_words(month: Month) -> list[str]:
    """Today's, and then the next test's."""
    review, limit = month.review, month.tank_limit
    if not review.has_milk:
        return [no_tank_in_words(month)]
    median, low, high = (float(f"{scc:.2g}") for scc in review.next_tank.median_and_range)
    now = f"The tank is about {cells(review.tank)}"
    ahead = (
        f"Next test: about {rounded_cells(median)} (likely {rounded_cells(low)} to "
        f"{rounded_cells(high)})."
    )
    if limit is None:
        return [f"{now}.", ahead]
    return [
        f"{now}, {'under' if review.tank < limit else 'not under'} your limit of "
        f"{1000 * limit:,.0f}.",
        f"{ahead} Chance of being over the limit: {percent(review.next_tank.chance_over(limit))}.",
    ]


def mean_in_words(month: Month) -> str:
    history = month.review.counts.tank_history
    if len(history) < 2:
        return ""
    return (
        f"The geometric mean of the last three months' tests is {cells(history['mean'].iloc[-1])}."
    )


def band_in_words(prices: Prices, band: int) -> str:
    """
    >>> [band_in_words(Prices((0, 200, 400), (3, 2, 1)), band) for band in range(3)]
    ['under 200,000', '200,000 to under 400,000', '400,000 and over']
    """
    start, end = (f"{1000 * scc:,.0f}" for scc in [*prices.starts, 0][band : band + 2])
    if band == len(prices.starts) - 1:
        return f"{start} and over" if band else "any count"
    return f"{start} to under {end}" if band else f"under {end}"


def _monthly_milk(month: Month) -> float:
    return DAYS_A_MONTH * float(in_tank(month.review.cows)["milk"].sum())


def worth_in_words(month: Month) -> str:
    prices, review = month.settings.prices, month.review
    if not (prices and review.has_milk):
        return ""
    chances = prices.chances(review.next_tank)
    likely = chances.index(max(chances))
    price, today = prices.per_kg[likely], prices.at(review.tank)
    change = money(abs(price - today) * _monthly_milk(month))
    against = (
        f", {change} {'more' if price > today else 'less'} than in today's band"
        if price != today
        else ""
    )
    return (
        f"Next month's likeliest band is {band_in_words(prices, likely)} cells/mL "
        f"({percent(chances[likely])}). At {month.display.price(price)}, a month's milk is worth "
        f"about {money(price * _monthly_milk(month))}{against}."
    )


def band_table(month: Month, prices: Prices) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Band (cells/mL)": [band_in_words(prices, band) for band in range(len(prices.starts))],
            "Chance next test": map(percent, prices.chances(month.review.next_tank)),
            "A month's milk": [money(price * _monthly_milk(month)) for price in prices.per_kg],
        }
    )


def cows_in_words(month: Month, plan: Withholding, most: int = COWS_NAMED) -> str:
    cows = month.review.cows.loc[plan.cows].sort_values("tank_share", ascending=False)["cow"]
    return (
        f"cow {named(cows)}"
        if len(cows) == 1
        else f"{counted(len(cows), 'cow')} ({named(cows, most)})"
    )


def effect_in_words(month: Month, plan: Withholding) -> str:
    if pd.isna(plan.tank):
        return "No milk is left."
    # Rounded down, since it is chosen to be just under a line.
    effect = (
        f"The tank is then {cells(plan.tank // 1)}, for {month.display.milk(plan.milk)} less milk "
        "a day"
    )
    if plan.gain is None:
        return f"{effect}."
    return (
        f"{effect}. That {'gains' if plan.gain > 0 else 'costs'} about "
        f"{money(DAYS_A_MONTH * abs(plan.gain))} a month, in your currency."
    )


def withholding_in_words(month: Month) -> list[str]:
    """Whether it is needed, whether it pays, and what her own ticks do."""
    limit, best, said = month.tank_limit, month.best_paid, []
    if month.under_limit:
        cows, effect = (
            cows_in_words(month, month.under_limit),
            effect_in_words(month, month.under_limit),
        )
        said.append(f"To get under the limit with the least milk, withhold {cows}. {effect}")
    elif limit and month.review.tank >= limit:
        said.append("Every cow is at or over the limit, so withholding cannot get under it.")
    if best:
        verdict = (
            "Withholding pays. Best is"
            if (best.gain or 0) > 0
            else "Withholding does not pay. The cheapest way to a better band is"
        )
        said.append(
            f"{verdict} to keep out {cows_in_words(month, best)}. {effect_in_words(month, best)}"
        )
    elif month.settings.prices and month.review.has_milk:
        said.append("Withholding does not pay: no better-paid band is within reach.")
    if month.has_own_ticks and month.ticked:
        said.append(
            f"You ticked {cows_in_words(month, month.ticked)}. "
            f"{effect_in_words(month, month.ticked)}"
        )
    return said


def loss_in_words(month: Month) -> str:
    """The rule of thumb is for cattle."""
    if month.is_buffalo:
        return ""
    lost, price, display = figures.milk_lost(month.review.today), month.milk_price, month.display
    worth = (
        f", worth {money(DAYS_A_MONTH * lost * price)} a month at {display.price(price)}"
        if price
        else ""
    )
    return (
        f"Raised counts cost roughly {money(lost / display.kg_per_unit)} {display.milk_symbol} of "
        f"milk a day{worth}."
    )
