"""The log: checked events, each of them once, in order of date."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ...errors import InputError
from ..event_fields import (
    EVENT_COLUMNS,
    GRADES,
    QUARTERS,
    REQUIRED_OF_EVENTS,
    EventKind,
    Paddle,
    in_future,
)
from ..values.tags import tag_key

TEXTS = ["herd", "cow", "quarter", "result", "product", "note"]
KINDS = pd.CategoricalDtype([kind.value for kind in EventKind])
TYPES = dict.fromkeys(EVENT_COLUMNS, "str") | {"event": KINDS, "grade": float}
TYPES |= dict.fromkeys(["date", "milk_ok_date"], "datetime64[s]")
OCCASION = ["date", "herd", "cow", "event", "quarter"]
"""Rows that share these are one event, unless they name different products or organisms."""


def checked_events(frame: pd.DataFrame) -> pd.DataFrame:
    """Every column of the log, validated, for a frame with at least `cow`, `date` and `event`."""
    if missing := [name for name in REQUIRED_OF_EVENTS if name not in frame]:
        raise InputError(f"The events have no column named {' or '.join(missing)}.")
    events = frame.reindex(columns=EVENT_COLUMNS).reset_index(drop=True)
    _require(events["event"].isin(KINDS.categories), events, "the event is not one that we know")
    try:
        events = events.astype(TYPES)
    except (ValueError, TypeError) as error:
        raise InputError(f"A column of the events is not numbers or dates: {error}") from error
    events = events.assign(
        **{name: events[name].fillna("").str.strip() for name in TEXTS},
        **{name: events[name].dt.normalize() for name in ("date", "milk_ok_date")},
    )
    if (events["cow"] == "").any() or events["date"].isna().any():
        raise InputError("Every event needs a cow and a date.")
    paddle_known = (events["event"] != EventKind.PADDLE) | events["result"].isin(["", *Paddle])
    for holds, otherwise in (
        (events["quarter"].isin(["", *QUARTERS]), "the quarter must be LF, RF, LH or RH"),
        (events["grade"].isin(GRADES) | events["grade"].isna(), "the grade must be 1, 2 or 3"),
        (paddle_known, "a paddle test is negative, trace or positive"),
        (~(events["milk_ok_date"] < events["date"]), "the milk date is before the treatment"),
    ):
        _require(holds, events, otherwise)
    return events


def refuse_future(events: pd.DataFrame) -> None:
    _require(~in_future(events["date"], events["event"]), events, "that date has not come yet")


def _require(holds: pd.Series, events: pd.DataFrame, otherwise: str) -> None:
    if not holds.all():
        raise InputError(f"Cow {events.loc[~holds, 'cow'].iloc[0]}: {otherwise}.")


_NO_EVENTS = checked_events(pd.DataFrame(columns=EVENT_COLUMNS))


def no_events() -> pd.DataFrame:
    return _NO_EVENTS.copy(deep=False)


def as_log(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame itself if it is a log, and otherwise checked and merged."""
    is_log = frame.dtypes.equals(_NO_EVENTS.dtypes) and frame["date"].is_monotonic_increasing
    return frame if is_log else merged([checked_events(frame)])


def merged(parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The log of these checked events. A later row adds its details to an earlier one."""
    rows = pd.concat([no_events(), *parts], ignore_index=True)
    shared = rows.duplicated(OCCASION, keep=False)
    if shared.any():
        rows = pd.concat([rows[~shared], _combined(rows[shared].drop_duplicates(keep="last"))])
    return rows.sort_values(OCCASION, ignore_index=True)


def _combined(rows: pd.DataFrame) -> pd.DataFrame:
    occasion = rows.groupby(OCCASION, observed=True).ngroup()
    # A culture that was sent, and its result, are one event.
    names = {n: s.mask(s == "").groupby(occasion).ffill() for n, s in _details(rows).items()}
    names = {n: s.groupby(occasion).bfill().fillna("") for n, s in names.items()}
    stated = rows.assign(**{name: rows[name].mask(rows[name] == "") for name in TEXTS})
    events = stated.groupby([occasion, *names.values()])
    # Of two dates for one treatment, the later is the safe one.
    found = events.last().assign(milk_ok_date=events["milk_ok_date"].max())
    if (several := events["note"].transform("nunique") > 1).any():
        notes = stated["note"][several].groupby([occasion, *names.values()]).agg(_joined)
        found.loc[notes.index, "note"] = notes
    return found.reset_index(drop=True).fillna(dict.fromkeys(TEXTS, "")).astype(TYPES)


def _joined(notes: pd.Series) -> str:
    return "; ".join(dict.fromkeys(part for note in notes.dropna() for part in note.split("; ")))


def _details(rows: pd.DataFrame) -> dict[str, pd.Series]:
    organism = rows["result"].where(rows["event"] == EventKind.CULTURE, "")
    return {"named_product": rows["product"].rename(None), "organism": organism.rename(None)}


def among(rows: pd.DataFrame, events: pd.DataFrame) -> pd.Series:
    """Which rows are part of one of these events."""
    near = rows[rows["date"].isin(events["date"])]
    left, right = (frame[OCCASION].assign(**_details(frame)) for frame in (near, events))
    pairs = left.reset_index(names="row").merge(right, on=OCCASION, suffixes=("", "_wanted"))
    for name in _details(events):
        pairs = pairs[(pairs[name] == "") | (pairs[name] == pairs[f"{name}_wanted"])]
    return pd.Series(rows.index.isin(pairs["row"]), rows.index)


def with_herds_as(events: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    return events.assign(herd=events["herd"].replace(names)) if names else events


def respelled(events: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    """With each herd and tag spelled as the tests spell it, or else as it was first written."""
    if events.empty:
        return events
    herds = _spellings(events["herd"].unique().tolist(), tests["herd"].cat.categories.tolist())
    herd = with_herds_as(events, herds)["herd"]
    cow = events["cow"].copy()
    for name, tags in cow.groupby(herd):
        known = tests["cow"][tests["herd"] == name].unique().tolist()
        if changes := _spellings(tags.unique().tolist(), known):
            cow[tags.index] = tags.map(changes).fillna(tags)
    return events.assign(herd=herd, cow=cow)


def _spellings(written: list[str], known: list[str]) -> dict[str, str]:
    """The changes to make. `7` and `007` stay apart where the tests have both."""
    exact = set(known)
    others = [text for text in written if text not in exact]
    usual = {tag_key(text): text for text in reversed([*known, *others])} if others else {}
    return {text: usual[tag_key(text)] for text in others if usual[tag_key(text)] != text}
