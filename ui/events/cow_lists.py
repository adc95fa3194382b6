"""Lists of cows. In each row, her tag opens her and a button records an event."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from core.events.diary import Cow, Diary
from core.report.columns import SHARES, decimals
from core.report.lists import rest_in_words

from ..farm.on_show import showing_example
from ..state.farm import current_farm
from ..widgets.tables import show_table
from ..widgets.window import open_window
from .recorder import Recording

TAG, RECORD = "Cow", "Record"
MOST_ROWS_IN_VIEW = 10


def open_card(cow: Cow) -> None:
    """For the pages that `show_card_window`."""
    open_window(cow)


def cow_in(row: pd.Series) -> Cow:
    return Cow(row["herd"], row["cow"], row.get("last_seen"))


def button_columns(
    key: str, cows: pd.DataFrame, in_example: bool, on_tag: Callable[[Cow], object] | None = None
) -> dict[str, Any]:
    """Their configuration. `cows` has each row's `herd` and `cow`, and maybe her `step`.

    Without `on_tag`, her tag too opens her events.
    """

    def clicked(column: str) -> None:
        row = cows.iloc[st.session_state[f"{column} in {key}"].row]
        if column == TAG and on_tag:
            on_tag(cow_in(row))
        else:
            open_window(Recording(cow_in(row), in_example, row.get("step")))

    def button(column: str, **options: Any) -> object:  # noqa: ANN401
        return st.column_config.ButtonColumn(
            on_click=clicked, args=(column,), key=f"{column} in {key}", **options
        )

    longest = cows["cow"].str.len().max() if len(cows) else 0
    return {
        TAG: button(
            TAG,
            type="tertiary",
            pinned=True,
            alignment="left",
            width=int(min(max(9 * longest + 22, 58), 190)),
        ),
        RECORD: button(RECORD, label="Event", width=72),
    }


def with_buttons(listing: pd.DataFrame) -> pd.DataFrame:
    """The button comes straight after her tag, so that a phone shows it."""
    # A button would take a leading ":material/…:" for an icon.
    tags = listing[TAG].str.replace(r"^(?=:)", "\u2060", regex=True)
    rest = listing.columns.drop(TAG)
    return listing.assign(**{TAG: tags, RECORD: RECORD})[[TAG, RECORD, *rest]].reset_index(
        drop=True
    )


def cow_list(
    listing: pd.DataFrame,
    diary: Diary,
    alt: str,
    step: str | None = None,
    most: int | None = None,
    **options: Any,  # noqa: ANN401
) -> Any:  # noqa: ANN401
    """The top of a list from `core.report.lists`. `alt` is unique on its page."""
    most = most or current_farm().settings.most_listed
    shown, columns = listing.head(most), dict[str, Any]()
    for name in shown.select_dtypes("number"):
        form = f"%,.{decimals(name)}f{'%%' if name in SHARES else ''}"
        columns[name] = st.column_config.NumberColumn(format=form)
    columns |= dict.fromkeys(
        shown.select_dtypes("datetime"), st.column_config.DateColumn(format="D MMM YYYY")
    )
    cows = diary.animals.loc[shown.index].assign(step=step)
    on_tag = open_card if len(diary.tests) else None
    event = show_table(
        with_buttons(shown.assign(**{name: 100 * shown[name] for name in SHARES if name in shown})),
        MOST_ROWS_IN_VIEW,
        width="content",
        column_config=columns | button_columns(alt, cows, showing_example(), on_tag),
        alt=alt,
        **options,
    )
    if rest := rest_in_words(len(listing), most):
        st.caption(rest)
    return event
