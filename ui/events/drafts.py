"""What is being entered about each cow in this tab, until it is saved."""

import secrets
from dataclasses import dataclass, field

import pandas as pd

from core.events.diary import Cow
from core.events.kinds import KINDS, EventKind

from ..state import tab
from ..state.clock import today
from ..state.farm import current_farm
from ..widgets.fields import Fields


def _token() -> str:
    return secrets.token_hex(8)


@dataclass
class Draft:
    """The same one is shown wherever that cow's form is opened."""

    day: pd.Timestamp = field(default_factory=today)
    id: str = field(default_factory=_token)
    forms: dict[EventKind, str] = field(default_factory=lambda: {kind: _token() for kind in KINDS})
    """For each kind, the id of its form, which is also that of the events that it saves."""
    figures: dict[str, float | None] = field(default_factory=dict)
    """Those that were typed over her latest test's. They count for her code, and are not saved."""
    is_example: bool = False
    """Whether its figures start from those of an example cow."""
    kinds: dict[str, EventKind] = field(default_factory=dict)
    """The kind that is on show, in each place where it is open."""

    def fields(self, kind: EventKind) -> Fields:
        return Fields(self.forms[kind], self.id)

    @property
    def unsaved(self) -> list[EventKind]:
        return [kind for kind in KINDS if self.fields(kind).is_changed]

    def clear(self, kind: EventKind) -> None:
        tab.forget_typed(self.forms[kind])
        self.forms[kind] = _token()
        self.kinds.clear()


def _drafts() -> dict[tuple[bool, str, str] | None, Draft]:
    """They follow a herd that another browser renames."""
    drafts = tab.value("drafts", dict[tuple[bool, str, str] | None, Draft])
    for name in [name for name in drafts if name and not name[0]]:
        drafts[False, current_farm().name_now(name[1]), name[2]] = drafts.pop(name)
    return drafts


def _name(cow: Cow | None, in_example: bool) -> tuple[bool, str, str] | None:
    return cow and (in_example, cow.herd, cow.tag)


def draft_for(cow: Cow | None, in_example: bool = False) -> Draft:
    """One that was begun on an earlier day keeps that day. An empty one starts on today."""
    draft = _drafts().setdefault(_name(cow, in_example), Draft())
    if draft.day != today() and not draft.unsaved:
        draft = _drafts()[_name(cow, in_example)] = Draft()
    return draft


def give_unnamed_draft_to(cow: Cow) -> None:
    """What was entered before any cow was picked is hers, and is then nobody else's."""
    unnamed = _drafts().pop(None, None)
    if unnamed and (unnamed.unsaved or unnamed.figures):
        hers = draft_for(cow)
        for kind in unnamed.unsaved:
            tab.typed(hers.forms[kind]).update(tab.typed(unnamed.forms[kind]))
            unnamed.clear(kind)
        tab.typed(hers.id).update(tab.typed(unnamed.id))


def discard(cow: Cow | None, in_example: bool = False) -> None:
    if draft := _drafts().pop(_name(cow, in_example), None):
        for form in (draft.id, *draft.forms.values()):
            tab.forget_typed(form)


def cows_with_unsaved_entries() -> list[Cow]:
    """Of her own farm."""
    named = (name for name, draft in _drafts().items() if name and not name[0] and draft.unsaved)
    return [Cow(herd, tag) for _, herd, tag in filter(None, named)]
