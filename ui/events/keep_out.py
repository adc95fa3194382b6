"""The notice of milk to keep out of the tank today. It names every cow, of every herd."""

from functools import partial
from typing import Any

import streamlit as st

from core.events.doses import product_key
from core.events.keep_out import KeepOut
from core.farm.farm import Farm
from core.farm.settings import LONGEST_WITHDRAWAL_DAYS
from core.farm.store import FarmStore
from core.report.keep_out_words import (
    NOBODY,
    add_again_in_words,
    cleared_in_words,
    incomplete_in_words,
    keep_out_table,
    tags_and_dates,
    undated_questions,
    with_reasons,
)
from core.units import counted

from ..farm.changing import change, change_now
from ..farm.on_show import farm_of, keep_out_list, showing_example
from ..farm.open_herd import open_herd
from ..state import tab
from ..widgets.downloads import download
from ..widgets.fields import Fields
from ..widgets.sending import save_button
from ..widgets.tables import show_table
from ..widgets.text import inert
from .cow_lists import button_columns, with_buttons

# A longer list scrolls, so that the rest of the page stays within reach.
COWS_WITHOUT_SCROLLING, PIXELS = 40, 260


def show_keep_out(with_example: bool = False) -> None:
    """Her own list is there also while she looks at the example."""
    for in_example in [False, *[True] * (with_example and showing_example())]:
        farm, listed = farm_of(in_example), keep_out_list(in_example)
        if len(listed.cows):
            _notice(farm, listed, in_example)
        elif len(farm.events) and not (in_example or incomplete_in_words(listed)):
            st.caption(f":material/check_circle: {NOBODY}")
        if not in_example:
            _say_who_came_off(listed)
        _ask_withdrawals(listed, in_example)
        if listed.files_to_add_again:
            st.warning(
                inert(add_again_in_words(listed.files_to_add_again)), icon=":material/upload:"
            )
            st.button("I no longer have them", on_click=change(FarmStore.forget_old_files))


def _say_who_came_off(listed: KeepOut) -> None:
    """A sale, a deletion or an undo can clear a cow that nobody meant to clear."""
    seen: dict[str, Any] = tab.value("keep_out_seen", lambda: {"list": listed, "cleared": []})
    earlier, seen["list"] = seen["list"], listed
    if earlier.cows is not listed.cows:
        seen["cleared"] = listed.cleared_since(earlier) if earlier.day == listed.day else []
    if seen["cleared"]:
        st.info(inert(cleared_in_words(seen["cleared"])), icon=":material/info:")


def _notice(farm: Farm, listed: KeepOut, in_example: bool) -> None:
    whose = " (example herd)" if in_example else ""
    heading = f"**Keep out of the tank today{whose}: {counted(len(listed.cows), 'cow')}.**"
    opened, several = open_herd(farm), len(farm.all_herds) > 1
    lines = [
        f"{inert(herd or 'No name')}: " * several
        + ", ".join(f":red[**{inert(tag)}** ({until})]" for tag, until in tags_and_dates(own))
        for herd in sorted(listed.herds, key=opened.__ne__)
        if len((own := listed.of_herds([herd])).cows)
    ]
    scrolls = len(listed.cows) > COWS_WITHOUT_SCROLLING
    with st.container(
        height=PIXELS if scrolls else "content", border=False, key=f"cows_kept_out_{in_example}"
    ):
        st.error("  \n".join([heading, *lines]), icon=":material/no_drinks:")
    key = tab.widget(f"keep_out_{in_example}")["key"]
    details = st.expander(
        "Why, change a date, or print", key=key, on_change="rerun", type="compact"
    )
    if details.open:
        with details:
            _details(farm, listed, in_example)


def _details(farm: Farm, listed: KeepOut, in_example: bool) -> None:
    def sheet() -> bytes:
        from core.report.pdf import keep_out_pdf  # Only when asked for: Typst is large.

        return keep_out_pdf(listed, farm.all_herds)

    show_table(
        with_buttons(keep_out_table(listed, with_herd=len(farm.all_herds) > 1)),
        10,
        "Cows whose milk is kept out",
        width="content",
        column_config=button_columns(f"kept_out_{in_example}", with_reasons(listed), in_example),
    )
    name = f"keep-out-{'simulated-' * in_example}{listed.day:%Y-%m-%d}.pdf"
    download("Print this list (PDF)", sheet, name)


def _ask_withdrawals(listed: KeepOut, in_example: bool) -> None:
    if not listed.undated:
        return
    fields, answers = Fields("withdrawal"), list[tuple[str, str, int]]()
    with st.container(border=True):
        st.warning(
            "**The list is not complete.** These older treatments have no milk date, so their "
            "cows are not named yet. Take each answer from the label or the vet.",
            icon=":material/help:",
        )
        for row, question in zip(listed.undated, undated_questions(listed), strict=True):
            days = fields.number(
                inert(question),
                f"{row.herd}/{row.product}",
                None,
                (0, LONGEST_WITHDRAWAL_DAYS),
                blank="Days",
                whole=True,
            )
            answers += [] if days is None else [(row.herd, product_key(row.product), int(days))]

        def save() -> None:
            fields.require_no_problems([] if answers else ["Type a number of days first."])
            change_now(partial(_save_withdrawals, answers=answers), in_example)
            tab.forget_typed(fields.form)

        save_button("Save these days", fields.form, save)


def _save_withdrawals(store: FarmStore, answers: list[tuple[str, str, int]]) -> None:
    for herd, product, days in answers:
        known = store.farm().settings_of(herd).withdrawals
        store.change_settings(herd, withdrawals={**known, product: days})
