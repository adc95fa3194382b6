""" "Your farm": past uploads, the backup, and the care of its herds."""

import datetime

import streamlit as st

from core.farm.farm import Farm
from core.farm.store import FarmStore
from core.records.history import history_file
from core.records.sheets.containers import File
from core.report.records_words import changes_in_words, records_in_words
from core.units import counted

from ..server.hosting import hosting
from ..state import tab
from ..state.cache import cached
from ..state.farm import current_farm, current_store
from ..state.identity import current_visit
from ..upload.drop_box import drop_box
from ..widgets.downloads import download
from ..widgets.sending import save_button
from ..widgets.text import inert
from .changing import announce, change
from .herds import show_herd_care
from .last_upload import herd_intake
from .on_show import example_switch
from .phone import show_phone_access
from .undo import undo_button

IMPORTS_IN_VIEW, FILES_NAMED = 6, 3
NOT_KEPT = (
    " **Download one before you leave:** this server keeps your work for at least 30 minutes "
    "after that, but not for good."
)


def show_farm() -> None:
    farm, store = current_farm(), current_store()
    records, care = st.columns([3, 2], gap="large")
    with records:
        st.header("Uploads", anchor=False)
        _records_of_the_visit(store)
        _imports(farm)
        example_switch()
    with care:
        st.header("Backup", anchor=False)
        _backup(farm, store)
        _restore(farm)
        if store.path:
            show_phone_access(store)
        if not farm.is_blank:
            with st.expander("Rename, merge or delete", key="rename_or_delete"):
                show_herd_care(farm)


def _records_of_the_visit(store: FarmStore) -> None:
    unsaved = current_visit().store
    if store.path and unsaved.farm().has_records:
        st.info("This browser also holds records from before it had the key. They are not saved.")
        with st.container(horizontal=True):
            if st.button("Add them to the farm", type="primary"):
                herd_intake().take([File("this browser's records", unsaved.backup())])
                st.rerun()
            st.button("Discard this browser's copy", on_click=unsaved.delete_everything)


def _imports(farm: Farm) -> None:
    if not farm.imports:
        st.markdown("No file has been added yet.")
        return
    records = farm.tests, farm.events
    st.markdown(cached("farm_summary", records, lambda: records_in_words(*records)))
    latest = farm.imports[::-1]
    many = len(latest) > IMPORTS_IN_VIEW
    if many and not st.toggle(f"Show all {len(latest):,} uploads", **tab.widget("all_imports")):
        latest = latest[:IMPORTS_IN_VIEW]
    for added in latest:
        others = len(added.files) - FILES_NAMED
        names = [
            *added.files[:FILES_NAMED],
            *([counted(others, "other file")] if others > 0 else []),
        ]
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"**{inert(', '.join(names))}**, {added.added_at:%d %b %Y, %H:%M}  \n"
                f"{inert(changes_in_words(added.changes))}",
                width="stretch",
            )
            undo_button("Undo", added.number, f"undo_{added.number}")


def _backup(farm: Farm, store: FarmStore) -> None:
    where = f" The farm itself is in {inert(store.path)}." if store.path else NOT_KEPT
    st.markdown(f"One file holds your tests, events, settings, answers and models.{where}")
    with st.container(horizontal=True):
        download("Backup", store.backup, f"herdlens-backup-{datetime.date.today()}.herdlens")
        if len(farm.tests):
            download(
                "History file (CSV)",
                lambda: history_file(farm.tests),
                f"herdlens-history-{farm.tests['test_date'].max():%Y-%m-%d}.csv",
                "The tests alone, for a spreadsheet or another program.",
            )


def _restore(farm: Farm) -> None:
    # Only for this page view, so that a backup is never held for a browser that has gone.
    st.file_uploader(
        "Restore a backup",
        max_upload_size=hosting().limits.megabytes,
        **drop_box("backup", lambda files: st.session_state.update(backup=files[0])),
    )
    if "backup" not in st.session_state:
        return

    def restore(store: FarmStore) -> None:
        if backup := st.session_state.pop("backup", None):
            store.restore(backup)
            herd_intake().clear()
            announce("Your backup was restored.")

    replaces = "" if farm.is_blank else " It replaces everything that your farm holds now."
    st.warning(f"Restore {inert(st.session_state['backup'].name)}?{replaces}")
    with st.container(horizontal=True):
        save_button("Restore this backup", "restore", change(restore))
        st.button("Cancel", on_click=st.session_state.pop, args=("backup", None))
