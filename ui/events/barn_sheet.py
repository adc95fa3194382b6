"""A whole round typed or pasted in as a table."""

from functools import partial

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.events.barn_sheet import FATES, SHEET_HEADINGS, events_on_sheet
from core.events.kinds import KINDS, QUARTERS, EventKind
from core.report.event_words import day_in_words, doubt_about_tags, event_in_words
from core.report.lists import ON_BARN_SHEET, by_importance

from ..farm.on_show import farm_on_show, showing_example
from ..state.clock import today
from ..widgets.fields import Fields
from ..widgets.sending import save_button
from ..widgets.tables import show_table
from ..widgets.typed_table import TypedTable, typed_table
from .inputs import MILK_HELP, ask_day
from .saving import save

BLANK_ROWS = 3
HELP = {
    **dict.fromkeys(
        QUARTERS, "This quarter's paddle test: negative, trace or positive, or -, t or +"
    ),
    "quarter": "Of the case, the culture or the treatment: LF, RF, LH or RH",
    "grade": "1 abnormal milk, 2 affected udder, 3 sick cow",
    "milk_ok_date": MILK_HELP,
    "diagnosis": "What the product was for, if not mastitis",
    "fate": ", ".join(KINDS[kind].name for kind in FATES),
}


def show_barn_sheet(herd: str, work: pd.DataFrame) -> None:
    """It starts with the cows to paddle-test or culture. Rows with only a tag are passed over."""
    farm, in_example = farm_on_show(), showing_example()
    whose = farm.herd_called(herd).id if farm.roster else ""
    sheet = typed_table(f"barn_sheet/{whose}")
    cows, most = by_importance(work), farm.settings.most_listed
    # In the order of the printed sheet.
    listed = cows[cows["step"].isin(ON_BARN_SHEET)].groupby("step", sort=False)["cow"]
    tags = [tag for _, tags in listed for tag in tags.head(most)]
    st.caption(
        "One row for each cow. Under each quarter, type its paddle test as -, t or +. Add rows at "
        "the bottom, or paste them from a spreadsheet."
    )
    blank = pd.DataFrame({"cow": [*tags, *[None] * BLANK_ROWS]})
    rows = sheet.edit(blank, SHEET_HEADINGS, HELP, "The barn sheet to type in")
    fields = Fields(sheet.form, f"{today():%Y-%m-%d}")
    day = ask_day(fields, EventKind.PADDLE, sheet.begun or today(), is_dose=False)
    with st.container():
        events = fields.read(partial(events_on_sheet, rows, day))
        if events is not None and len(events):
            events = events.assign(herd=herd)
            known = events.loc[events["event"] != EventKind.BOUGHT, "cow"]
            if doubt := doubt_about_tags(farm.diary, herd, known.unique().tolist()):
                fields.confirm(doubt, "The tags are right")
            _preview(events)
    save_button("Save the sheet", sheet.form, partial(_save, events, fields, sheet, in_example))


def _preview(events: pd.DataFrame) -> None:
    st.markdown(":orange-badge[Not saved yet] This is how the sheet reads:")
    told = [f"{day_in_words(e.date)}: {event_in_words(e)}" for e in events.itertuples()]
    show_table(pd.DataFrame({"Cow": events["cow"], "Event": told}), 5, "What the sheet will save")


def _save(events: pd.DataFrame | None, fields: Fields, sheet: TypedTable, in_example: bool) -> None:
    fields.require_no_problems()
    if events is None or events.empty:
        raise InputError("There is no result on the sheet yet.")
    save(events, in_example, form=sheet.form)
    sheet.clear()
