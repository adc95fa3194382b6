"""Rows of events, checked and spelled as the tests spell their herds and tags."""

from collections.abc import Collection, Mapping

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from ..records.event_fields import EVENT_COLUMNS, EVENT_DATES, REQUIRED_OF_EVENTS
from ..records.values.tags import tag_key
from .doses import is_dose
from .kinds import GRADES, QUARTERS, EventKind, Paddle, is_to_come

TYPES: dict[str, object] = {
    **dict.fromkeys(EVENT_COLUMNS, "str"),
    **dict.fromkeys(EVENT_DATES, "datetime64[s]"),
    "event": pd.CategoricalDtype([kind.value for kind in EventKind]),
    "grade": float,
}
TEXTS = [name for name in EVENT_COLUMNS if TYPES[name] == "str"]


def checked_events(frame: pd.DataFrame) -> pd.DataFrame:
    """Every column of an event, validated, for a frame with at least `cow`, `date` and `event`.

    A milk or meat date with a time of day is rounded up.
    """
    if missing := [name for name in REQUIRED_OF_EVENTS if name not in frame]:
        raise InputError(f"The events have no column named {' or '.join(missing)}.")
    events = frame.reindex(columns=EVENT_COLUMNS).reset_index(drop=True)
    _require(events["event"].isin(list(EventKind)), events, "the event is not one that we know")
    try:
        events = events.astype(TYPES)
    except (ValueError, TypeError) as error:
        raise InputError(f"A column of the events is not numbers or dates: {error}") from error
    events = events.assign(
        **{name: events[name].fillna("").str.strip() for name in TEXTS},
        **{name: events[name].dt.ceil("D") for name in ("milk_ok_date", "meat_ok_date")},
        date=events["date"].dt.floor("D"),
    )
    if (events["cow"] == "").any() or events["date"].isna().any():
        raise InputError("Every event needs a cow and a date.")
    paddle_known = (events["event"] != EventKind.PADDLE) | events["result"].isin(["", *Paddle])
    for holds, otherwise in (
        (events["quarter"].isin(["", *QUARTERS]), "the quarter must be LF, RF, LH or RH"),
        (events["grade"].isin(GRADES) | events["grade"].isna(), "the grade must be 1, 2 or 3"),
        (paddle_known, "a paddle test is negative, trace or positive"),
        (~(events["milk_ok_date"] < events["date"]), "the milk date is before the treatment"),
        (~(events["meat_ok_date"] < events["date"]), "the meat date is before the treatment"),
    ):
        _require(holds, events, otherwise)
    return events


def cannot_have_happened(events: pd.DataFrame) -> pd.Series:
    """Those dated in the future. Only a calving can be expected, and only a dose planned."""
    return is_to_come(events["date"]) & (events["event"] != EventKind.DUE) & ~is_dose(events)


def refuse_future(events: pd.DataFrame) -> None:
    _require(~cannot_have_happened(events), events, "that date has not come yet")


def _require(holds: pd.Series, events: pd.DataFrame, otherwise: str) -> None:
    if not holds.all():
        raise InputError(f"Cow {events.loc[~holds, 'cow'].iloc[0]}: {otherwise}.")


_NO_EVENTS = checked_events(pd.DataFrame(columns=EVENT_COLUMNS))


def no_events() -> pd.DataFrame:
    return _NO_EVENTS.copy(deep=False)


def among(texts: pd.Series, others: pd.Series | Collection[str]) -> pd.Series:
    """As `isin`, which takes 8 ms for each thousand `others` that are text."""
    wanted = pa.array(others if isinstance(others, pd.Series) else list(others), pa.large_string())
    found = pc.is_in(pa.array(texts, pa.large_string()), value_set=wanted)
    return pd.Series(found.to_numpy(zero_copy_only=False), texts.index)


def with_herds_as(events: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    if not names:
        return events
    return events.assign(herd=events["herd"].replace(names))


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
