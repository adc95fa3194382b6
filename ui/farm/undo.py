"""The window in which an upload is undone, and the events typed since are given a herd."""

from dataclasses import dataclass, field

import streamlit as st

from core.farm.undoing import Orphans, WhoseEventsError
from core.report.event_words import day_in_words, event_in_words
from core.report.records_words import changes_in_words, herd_in_words
from core.units import counted

from ..state.farm import current_farm
from ..widgets.fields import Fields
from ..widgets.sending import save_button
from ..widgets.text import inert
from ..widgets.window import FIELDS, close_window, open_window, show_window
from .changing import announce, change_now

EVENTS_NAMED = 6


@dataclass
class Undoing:
    number: int
    orphans: dict[str, Orphans] = field(default_factory=dict)


def undo_button(label: str, number: int, key: str) -> None:
    st.button(label, key, icon=":material/undo:", on_click=open_window, args=(Undoing(number),))


def show_undo() -> None:
    show_window(Undoing, lambda _: "Undo this upload?", _window)


def _window(undoing: Undoing) -> None:
    upload = next((i for i in current_farm().imports if i.number == undoing.number), None)
    if upload is None:
        st.markdown("It has been undone already.")
        return
    st.markdown(
        f"**{inert(', '.join(upload.files)[:200])}**  \n"
        f"{inert(changes_in_words(upload.changes))}\n\n"
        "All of that is taken back. Other uploads, and what you typed, stay."
    )
    owners = {herd: _ask_whose(herd, orphans) for herd, orphans in undoing.orphans.items()}
    answers = {herd: owner for herd, owner in owners.items() if owner is not None}

    def undo() -> None:
        try:
            change_now(lambda store: store.undo(undoing.number, answers))
        except WhoseEventsError as question:
            undoing.orphans = dict(question.orphans)
        else:
            close_window()
            announce("The upload was undone.")

    save_button("Yes, undo it", f"undo/{undoing.number}", undo, disabled=answers != owners)


def _ask_whose(herd: str, orphans: Orphans) -> str | None:
    events = orphans.events
    lines = [
        f"- {inert(f'Cow {e.cow}, {day_in_words(e.date)}: {event_in_words(e)}')}"
        for e in events.tail(EVENTS_NAMED).itertuples()
    ]
    typed = f"{counted(len(events), 'event')} typed under {inert(herd_in_words(herd))}"
    st.warning("\n".join([f"**Since that upload: {typed}.**", "", *lines]), icon=":material/help:")
    words = {name: inert(name) or "My own herd, which has no name" for name in orphans.options}
    return Fields(FIELDS).choice("Which herd do they belong to?", f"whose/{herd}", None, words)
