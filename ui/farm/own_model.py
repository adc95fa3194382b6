"""A model that the visitor trained or loaded, for any of the three pages. The farm keeps it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import streamlit as st

from core.errors import InputError
from core.farm.settings import OWN_MODEL
from core.model_file import MOST_MEGABYTES, Kind

from ..state.cache import cached
from ..state.farm import current_farm, current_store
from ..upload.drop_box import drop_box
from ..widgets.downloads import download
from ..widgets.text import inert
from .changing import change_settings

DEFAULT = "default"


class Saveable(Protocol):
    @property
    def name(self) -> str: ...

    def to_file(self) -> bytes: ...


M = TypeVar("M", bound=Saveable)
S = TypeVar("S")


@dataclass(frozen=True)
class OwnModel(Generic[M]):
    kind: Kind
    from_file: Callable[[bytes], M]

    @property
    def current(self) -> M | None:
        """None too if a backup brought one that does not work."""
        saved = current_farm().models.get(self.kind)
        return cached(f"{self.kind}_own_model", (saved,), lambda: self._opened(saved))

    def _opened(self, saved: bytes | None) -> M | None:
        try:
            return self.from_file(saved) if saved else None
        except InputError:
            return None

    @property
    def _chosen(self) -> str | None:
        chosen: str | None = getattr(current_farm().settings, f"{self.kind}_model")
        return chosen

    def in_use(self, shipped: Mapping[str | None, Callable[[], S]]) -> M | S:
        """Her own model, or one of `shipped`, where None is the default."""
        if self._chosen == OWN_MODEL and (own := self.current):
            return own
        return shipped.get(self._chosen, shipped[None])()

    def pick(self, shipped: Mapping[str | None, str]) -> None:
        """The picker, with a label for each of the shipped models."""
        labels = {name or DEFAULT: label for name, label in shipped.items()}
        if own := self.current:
            labels[OWN_MODEL] = f"Your {own.name}"
        chosen = self._chosen if self._chosen in labels else None
        key = f"{self.kind}_model_{chosen}"
        if len(labels) > 1:
            st.selectbox(
                "Model in use",
                labels,
                format_func=labels.__getitem__,
                width=260,
                index=list(labels).index(chosen or DEFAULT),
                key=key,
                on_change=lambda: self._choose(st.session_state[key]),
            )

    def _choose(self, name: str) -> None:
        change_settings(**{f"{self.kind}_model": None if name == DEFAULT else name})

    def offer(self, model: M) -> None:
        """Buttons to adopt and download the model on show."""
        file = cached(f"{self.kind}_offered", (model,), model.to_file)
        in_use = self._chosen == OWN_MODEL and file == current_farm().models.get(self.kind)
        with st.container(horizontal=True):
            label = "In use on this page" if in_use else "Use this model"
            st.button(label, type="primary", disabled=in_use, on_click=self._adopt, args=(file,))
            download("Download this model", lambda: file, self._file_name(model))

    def loader(self) -> None:
        """The adopted model, and a box to load another."""
        if own := self.current:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"Your farm keeps your **{inert(own.name)}**.", width="content")
                saved = current_farm().models[self.kind]
                download("Download your model", lambda: saved, self._file_name(own))
        if error := st.session_state.pop(f"{self.kind}_model_error", None):
            st.error(inert(error))
        st.file_uploader(
            "Load a model that you downloaded before",
            "json",
            max_upload_size=MOST_MEGABYTES,
            **drop_box(f"{self.kind}_model_file", lambda files: self._adopt(files[0].data)),
        )

    def _adopt(self, file: bytes) -> None:
        try:
            self.from_file(file)
            current_store().adopt(self.kind, file)
        except InputError as error:
            st.session_state[f"{self.kind}_model_error"] = str(error)

    def _file_name(self, model: M) -> str:
        name = "-".join(re.findall(r"[a-z0-9]+", model.name.lower()))[:60]
        return f"herdlens-{self.kind}-{name}.json"
