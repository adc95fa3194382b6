"""The window of settings, and the buttons that open it."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import streamlit as st

from core.errors import InputError
from core.farm.settings import Settings
from core.farm.store import FarmStore
from core.report.records_words import herd_in_words

from ..farm.changing import announce, change_now
from ..farm.on_show import showing_example
from ..farm.open_herd import open_herd
from ..state.farm import current_farm
from ..widgets.fields import Fields
from ..widgets.sending import SWITCH, save_button
from ..widgets.text import inert
from ..widgets.window import FIELDS, close_window, open_window, show_window
from . import herd, lights, money


class Section(StrEnum):
    HERD = "Herd and units"
    LIGHTS = "Traffic lights"
    TARGETS = "Targets"
    MONEY = "Tank and prices"
    DRY_OFF = "Dry-off rule"
    MILK = "Milk to keep out"


# Each draws its inputs, and returns the settings that it is about as they stand in them.
SECTIONS: dict[Section, Callable[[Fields, Settings], dict[str, Any]]] = {
    Section.HERD: herd.ask_species_and_display,
    Section.LIGHTS: lights.ask_bands,
    Section.TARGETS: herd.ask_targets,
    Section.MONEY: money.ask_limit_and_prices,
    Section.DRY_OFF: herd.ask_dry_off_rule,
    Section.MILK: herd.ask_milk_rules,
}


@dataclass
class Draft:
    """One herd's settings, or the farm's defaults, while they are being changed."""

    started_from: Settings
    key: str = field(default_factory=lambda: FIELDS + secrets.token_hex(4))
    changes: dict[Section, dict[str, Any]] = field(default_factory=dict)
    unreadable: dict[Section, bool] = field(default_factory=dict)
    numbers: dict[Section, list[str]] = field(default_factory=dict)
    resets: Counter[Section] = field(default_factory=Counter)

    @property
    def unsaved(self) -> list[Section]:
        return [s for s in Section if self.changes.get(s) or self.unreadable.get(s)]


@dataclass
class OpenSettings:
    section: Section
    herd: str | None
    """The id of the open herd, unless that is the example."""
    drafts: dict[str | None, Draft] = field(default_factory=dict)
    shown: tuple[str | None, Section] | None = None


def settings_button(label: str = "Settings", section: Section = Section.HERD) -> None:
    def open_settings() -> None:
        farm = current_farm()
        has_own = farm.roster and not showing_example()
        open_window(
            OpenSettings(section, farm.herd_called(open_herd(farm)).id if has_own else None)
        )

    st.button(label, f"settings_{label}", icon=":material/tune:", on_click=open_settings)


def show_settings() -> None:
    show_window(OpenSettings, lambda _: "Settings", _window, position="right")


def _window(opened: OpenSettings) -> None:
    farm = current_farm()
    with st.container(key=f"{SWITCH}settings"):
        id = _ask_whose(opened, farm.name_of(opened.herd))
        section = Fields(FIELDS).pills(
            "Settings for",
            "section",
            opened.section,
            {section: section.value for section in Section},
            required=True,
            label_visibility="collapsed",
        )
    name = farm.name_of(id)
    saved = farm.settings if name is None else farm.settings_of(name)
    draft, left = opened.drafts.setdefault(id, Draft(saved)), st.empty()
    # What was typed in a section can arrive together with the tap that leaves it.
    if opened.shown and opened.shown != (id, section):
        with left.container():
            _ask_section(opened.drafts[opened.shown[0]], opened.shown[1])
        left.empty()
    opened.shown = id, section
    typed = _ask_section(draft, section)
    if draft.unsaved:
        st.markdown(f":orange-badge[Not saved yet] {', '.join(draft.unsaved)}")
    with st.container(horizontal=True):
        save_button("Save", draft.key, lambda: _save(opened))
        save_button(
            "Back to the defaults",
            f"{draft.key}/defaults",
            lambda: _reset(draft, section, list(typed), name),
            type="secondary",
            help=f"For “{section}” only. This is saved at once.",
        )


def _ask_section(draft: Draft, section: Section) -> dict[str, Any]:
    fields = Fields(f"{draft.key}/{section.name}/{draft.resets[section]}")
    typed = SECTIONS[section](fields, draft.started_from)
    draft.changes[section] = {n: v for n, v in typed.items() if v != vars(draft.started_from)[n]}
    draft.unreadable[section], draft.numbers[section] = bool(fields.problems), fields.new_numbers
    return typed


def _ask_whose(opened: OpenSettings, name: str | None) -> str | None:
    if name is None:
        st.caption("These are your farm's defaults, which each of your herds starts from.")
        return None
    words = {True: f"For {inert(herd_in_words(name))} alone", False: "The farm's defaults"}
    own = Fields(FIELDS).choice(
        "Whose settings", "whose", True, words, horizontal=True, label_visibility="collapsed"
    )
    if not own:
        st.caption("A herd follows these in whatever has not been set for it alone.")
    return opened.herd if own else None


def _save(opened: OpenSettings) -> None:
    for draft in opened.drafts.values():
        if faulty := [section for section, unread in draft.unreadable.items() if unread]:
            raise InputError(f"Nothing was saved. Correct “{faulty[0]}” first.")
    changed = {
        id: changes
        for id, draft in opened.drafts.items()
        if (changes := {n: v for own in draft.changes.values() for n, v in own.items()})
    }

    def save(store: FarmStore) -> None:
        for id, changes in changed.items():
            name = store.farm().name_of(id)
            if id is not None and name is None:
                raise InputError("That herd is no longer in your farm.")
            store.change_settings(name, **changes)

    change_now(save)
    drafts = opened.drafts.values()
    said = [". ".join([s, *draft.numbers[s]]) for draft in drafts for s in draft.unsaved]
    close_window()
    announce(f"Saved: {'. '.join(said)}." if said else "No setting was changed.")


def _reset(draft: Draft, section: Section, names: list[str], herd: str | None) -> None:
    change_now(lambda store: store.reset_settings(herd, names))
    farm = current_farm()
    now = farm.settings if herd is None else farm.settings_of(herd)
    draft.started_from = replace(draft.started_from, **{name: vars(now)[name] for name in names})
    draft.resets[section] += 1
    announce(f"“{section}” is back at its defaults.")
