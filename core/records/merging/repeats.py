"""Several rows for one cow and day: parts are added up, and of rivals one stands."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...units import Bools, Ints, counted
from ..choices import Question, Repeats
from ..fields import COMPONENTS, DETAILS, NUMBERS, OBSERVED
from ..timeline.runs import day_numbers

# Wide enough for a count rounded to a linear score, or a yield to whole pounds.
AGREEMENT = 0.05
COMPARED = ["scc", "milk", "fat", "protein", "parity"]
WEIGHTED = ["scc", *COMPONENTS]
REPEAT, CORRECTED = "repeat of another row", "replaced by a corrected count"
DISAGREES = "disagrees with another row for this cow and date; {} was kept"
# (cows, share of their test's cows): from either, disagreement is no slip of the pen.
MANY, MANY_CORRECTED = ((2, 0.5), (5, 0.1)), ((5, 0.3),)


class Settled(NamedTuple):
    rows: pd.DataFrame
    """One for each cow and day."""
    dropped: pd.DataFrame
    """The others, each with its `reason` and the count that stands as `kept_scc`."""
    notes: list[str]


def settle(rows: pd.DataFrame, names: Sequence[str]) -> Settled:
    """Raises a `Question` when many rows disagree. `names` are the files' names."""
    rows, dropped = _drop_rivals(rows, _cow_days(rows, by_part=True), names)
    in_parts = (rows["part"] != "").to_numpy()
    if not in_parts.any():
        return Settled(rows, dropped, [])
    whole, notes = _add_parts(rows[in_parts])
    rows = pd.concat([rows[~in_parts], whole])
    rows, more = _drop_rivals(rows, _cow_days(rows), names)
    return Settled(rows, pd.concat([dropped, more]), notes)


def _cow_days(rows: pd.DataFrame, by_part: bool = False) -> Ints:
    day = day_numbers(rows["test_date"]).astype(np.int64)
    key = day - day.min()
    for name in ("cow", "herd", "part") if by_part else ("cow", "herd"):
        if (size := len(rows[name].cat.categories)) > 1:
            key = key * size + rows[name].cat.codes.to_numpy(np.int64)
    return key


def _add_parts(parts: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Milk is added up. Counts are weighted by it, or equally where a part has no yield."""
    key = _cow_days(parts)
    days = parts.groupby(key)
    if days.ngroups == len(parts):
        return parts, []
    unweighed = (parts["milk"].isna() & parts["scc"].notna()).groupby(key).transform("any")
    weight = parts["milk"].clip(lower=1e-6).mask(unweighed, 1).fillna(1e-6)
    weights = parts[WEIGHTED].notna().mul(weight, axis=0).groupby(key).sum()
    means = parts[WEIGHTED].mul(weight, axis=0).groupby(key).sum() / weights.where(weights > 0)
    whole = days.first().assign(
        **means.round(2),
        **days[parts.columns.intersection(OBSERVED).tolist()].max(),
        milk=days["milk"].sum(min_count=1).round(2),
        # The last export may have stopped halfway through this day, so a change is no surprise.
        repeats=Repeats.LAST,
    )
    what = "quarter" if parts["by_quarter"].any() else "milking"
    how = (
        "their milk was added up, and their counts were weighted by it"
        if parts["milk"].notna().any()
        else "her count is their mean"
    )
    note = f"There is a row for each {what}, so each cow's rows for a day were combined: {how}."
    return whole.set_axis(parts.index.to_series().groupby(key).first()), [note]


def _drop_rivals(
    rows: pd.DataFrame, key: Ints, names: Sequence[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A lab's file overrules the history. Between equals the higher count stands, since a false
    alarm costs less than a missed case. What the winner leaves blank, the others fill in.
    """
    contested = pd.Index(key).duplicated(keep=False)
    if not contested.any():
        return rows, rows.iloc[:0].assign(reason="", kept_scc=np.nan)
    rivals = _ranked(rows[contested].assign(group=key[contested]))
    groups, lost = rivals.groupby("group"), rivals["group"].duplicated(keep="last")
    signs = rivals.columns.intersection(OBSERVED).tolist()
    filled = rivals.columns.intersection(
        ["calving_date", "usual_milk", *NUMBERS, *DETAILS]
    ).tolist()
    merged = rivals.assign(**groups[filled].transform("last"), **groups[signs].transform("max"))

    overruled = rivals["rank"] < groups["rank"].transform("last")
    corrected = (
        overruled
        & (rivals["rank"] >= 0)
        & ~groups["saved"].transform("last")
        & ((rivals["scc"] - merged["scc"]).abs() >= 0.5)
    )
    differs = (rivals[COMPARED] - merged[COMPARED]).abs() > AGREEMENT * merged[COMPARED]
    unanswered = ~groups["answered"].transform("any")
    disputed = unanswered & ~overruled & (differs["scc"] | differs["milk"])
    _ask_if_many(rows, rivals, disputed, MANY, names)
    _ask_if_many(rows, rivals, unanswered & corrected & differs["scc"], MANY_CORRECTED, names)

    kept = np.select(
        [overruled, rivals["in_order"]], ["the other", "the later one"], "the higher count"
    )
    reason = np.select(
        [corrected, differs.any(axis=1)], [CORRECTED, list(map(DISAGREES.format, kept))], REPEAT
    )
    dropped = rivals.assign(reason=reason, kept_scc=merged["scc"])[lost]
    return pd.concat([rows[~contested], merged.loc[~lost, rows.columns]]), dropped


def _ranked(rivals: pd.DataFrame) -> pd.DataFrame:
    """Each group's rows, the one that stands last."""
    groups = rivals.groupby("group")
    in_order, highest = (
        (rivals["repeats"] == answer).groupby(rivals["group"]).transform("any")
        for answer in (Repeats.LAST, Repeats.HIGHEST)
    )
    # A count worked back from a score corrects nothing that it agrees with.
    agree = groups["scc"].transform("max") <= (1 + AGREEMENT) * groups["scc"].transform("min")
    rank = rivals["authority"].mask(highest, 0).mask(agree & rivals["rounded"], -1)
    return rivals.assign(
        sampled=rivals["scc"].notna(),
        rank=rank.mask(rivals["date_estimated"], -2),
        in_order=in_order,
        answered=in_order | highest,
        place=rivals.index.where(in_order, 0),
    ).sort_values(["group", "sampled", "rank", "place", "scc", "milk"], na_position="first")


def _ask_if_many(
    rows: pd.DataFrame,
    rivals: pd.DataFrame,
    flagged: pd.Series,
    limits: Sequence[tuple[int, float]],
    names: Sequence[str],
) -> None:
    if flagged.sum() < 2:
        return
    test = ["herd", "test_date"]
    cows = rivals[flagged].groupby(test, observed=True)["cow"].nunique()
    share = cows / rows.groupby(test, observed=True)["cow"].nunique().reindex(cows.index)
    many: Bools = np.any([(cows >= least) & (share >= part) for least, part in limits], axis=0)
    if not many.any():
        return
    involved = rivals[rivals["group"].isin(rivals.loc[flagged, "group"])]
    example = involved[involved["group"] == involved["group"].iloc[0]]
    cow, date = example[["cow", "test_date"]].iloc[0]
    figures = " and ".join(f"{scc:,.0f}" for scc in example["scc"].dropna()[:4])
    options = {
        Repeats.LAST: "The later rows correct the earlier ones",
        Repeats.HIGHEST: "Keep each cow's higher count",
    }
    if example["file"].nunique() == 1:
        options = {Repeats.MILKINGS: "Her milkings", Repeats.QUARTERS: "Her quarters"} | options
    files = [names[number] for number in involved.loc[~involved["saved"], "file"].unique()]
    question = Question(
        f"{files[-1]}: {counted(involved['cow'].nunique(), 'cow')} have rows for one day that "
        f"disagree, such as cow {cow} on {date:%d %b %Y} (SCC {figures}). What are these rows? "
        "If they are other cows or other days, correct the columns instead.",
        "repeats",
        options,
    )
    question.files = files
    raise question
