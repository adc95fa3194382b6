"""A whole round typed in as a table."""

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.events.barn_sheet import FATES, SHEET_TYPES, events_on_sheet
from core.events.kinds import GRADES, QUARTERS, EventKind, Paddle
from core.records.event_fields import EVENT_LABELS
from core.report.event_words import KIND_NAMES
from core.report.lists import ON_BARN_SHEET, by_importance

from ..clock import today
from ..farm.on_show import showing_example
from ..tables import forget_table, lasting_table
from ..text import inert
from ..visit import current_farm, lasting
from .event_form import EARLIEST, LONGEST_TEXT, MILK_HELP
from .saving import save

BLANK_ROWS = 3


def show_barn_sheet(herd: str, work: pd.DataFrame) -> None:
    """It starts with the cows to paddle-test or culture. Rows with only a tag are passed over."""
    in_example = showing_example()
    name = f"barn_sheet/{in_example}/{herd}"
    cows, most = by_importance(work), current_farm().settings.most_listed
    # In the order of the printed sheet.
    listed = cows[cows["step"].isin(ON_BARN_SHEET)].groupby("step", sort=False)["cow"]
    tags = [tag for _, tags in listed for tag in tags.head(most)]
    st.caption("One row for each cow. Add rows at the bottom, or paste them from a spreadsheet.")
    sheet = lasting_table(
        name,
        pd.DataFrame({"cow": [*tags, *[None] * BLANK_ROWS]}),
        SHEET_TYPES,
        column_config=_columns(),
        alt="The barn sheet to type in",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        day = st.date_input(
            "Done on", None, EARLIEST, width=150, **lasting(f"sheet_day_{today()}", today().date())
        )
        pressed = st.button("Save the sheet", type="primary")
    if pressed:
        try:
            save(events_on_sheet(sheet).assign(herd=herd, date=day), in_example)
        except InputError as error:
            st.error(inert(f"{error} Nothing was saved."), icon=":material/error:")
            return
        forget_table(name)
        st.rerun()


def _columns() -> dict[str, object]:
    column = st.column_config
    paddles = {
        quarter: column.SelectboxColumn(
            quarter, options=[p.value for p in Paddle], width=78, help="This quarter's paddle test"
        )
        for quarter in QUARTERS
    }
    texts = {
        name: column.TextColumn(label, max_chars=LONGEST_TEXT)
        for name, label in {
            "culture": "Culture result",
            "product": "Product",
            "note": "Note",
        }.items()
    }
    return {
        "cow": column.TextColumn("Cow", pinned=True, max_chars=LONGEST_TEXT),
        **paddles,
        **texts,
        "quarter": column.SelectboxColumn(
            "Quarter", options=QUARTERS, help="Of the case, the culture or the treatment"
        ),
        "grade": column.SelectboxColumn(
            "Case grade", options=GRADES, help="1 abnormal milk, 2 affected udder, 3 sick cow"
        ),
        "milk_ok_date": column.DateColumn(
            EVENT_LABELS["milk_ok_date"], format="D MMM YYYY", help=MILK_HELP
        ),
        "fate": column.SelectboxColumn(
            "Dried or left",
            options=[k.value for k in FATES],
            format_func=lambda k: KIND_NAMES[EventKind(str(k))],
        ),
    }
