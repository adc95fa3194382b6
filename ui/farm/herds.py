"""Renaming, merging and deleting herds."""

from functools import partial

import streamlit as st

from core.events.reading.herds import tags_by_herd
from core.farm.farm import Farm
from core.farm.store import FarmStore
from core.report.records_words import herd_in_words
from core.units import counted

from ..state import tab
from ..widgets.background import SCC_PAGE, forget_training
from ..widgets.fields import Fields
from ..widgets.sending import save_button
from ..widgets.text import inert
from ..widgets.window import Confirmation, open_window
from .changing import change, change_now
from .last_upload import herd_intake
from .open_herd import move_to, open_herd


def show_herd_care(farm: Farm) -> None:
    if farm.roster:
        herd = open_herd(farm)
        if farm.roster[1:]:
            herd = _pick("Herd", farm.all_herds, farm.all_herds.index(herd))
        _rename(farm, herd)
        if others := [other for other in farm.all_herds if other != herd]:
            _merge(farm, herd, others)
        deleting = Confirmation(
            f"Delete {inert(herd_in_words(herd))}?",
            "Its tests and events are deleted for good. Only a backup brings them back.",
            "Yes, delete this herd",
            change(partial(_delete, herd=herd)),
        )
        st.button(f"Delete {inert(herd_in_words(herd))}", on_click=open_window, args=(deleting,))
    everything = Confirmation(
        "Delete everything?",
        "Every herd, setting and model is deleted for good.",
        "Yes, delete everything",
        change(_delete),
    )
    st.button("Delete everything", on_click=open_window, args=(everything,))


def _pick(label: str, herds: list[str], index: int = 0) -> str:
    return st.selectbox(label, herds, index, lambda name: name or "No name")


def _rename(farm: Farm, name: str) -> None:
    herd = farm.herd_called(name)
    fields = Fields(f"rename/{herd.id}", name)
    new = fields.text("The herd's name", "name", name, max_chars=80)

    def rename() -> None:
        change_now(lambda store: store.rename_herd(name, new))
        tab.forget_typed(fields.form)

    save_button("Rename", fields.form, rename, type="secondary")
    if names := [f"“{other}”" for other in herd.names_in_files if other]:
        st.caption(
            f"Files that say {inert(' or '.join(names))} are added to it, whatever its name."
        )


def _merge(farm: Farm, herd: str, others: list[str]) -> None:
    target = _pick("It is really the same herd as", others)

    def merge(store: FarmStore) -> None:
        store.merge_herds(herd, target)
        move_to(store.farm(), target)

    def ask() -> None:
        tags = tags_by_herd(farm.tests, farm.events)
        shared = len(tags.get(herd, set()) & tags.get(target, set()))
        said = (
            f"The tests and events of {inert(herd_in_words(herd))} become those of "
            f"{inert(herd_in_words(target))}. "
            f"**They have {counted(shared, 'tag')} in common,** and "
            "one tag will be one cow. This cannot be undone, except from a backup."
        )
        open_window(Confirmation("Merge these herds?", said, "Yes, merge them", change(merge)))

    st.button("Merge them", on_click=ask)


def _delete(store: FarmStore, herd: str | None = None) -> None:
    if herd is None:
        store.delete_everything()
    else:
        store.delete_herd(herd)
    herd_intake().clear()
    forget_training(SCC_PAGE)
