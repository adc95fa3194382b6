import json
import re
import time

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from core.assets import ASSETS
from ui.forecast.records import VIEWS


class Visit:
    """One visitor to the app, without a browser."""

    patient = True

    def __init__(self, page, key=None):
        self.app, self.tabs = (
            AppTest.from_file(str(ASSETS.parent / "app.py"), default_timeout=120),
            {},
        )
        self.app.session_state["cookie"] = key or ""
        self.run()
        self.go_to(page)

    def run(self):
        """As a browser would, it runs the page again until no job is left on it."""
        self._run_once()
        while self.patient and any(
            b.key and b.key.startswith("cancel_job") for b in self.app.button
        ):
            time.sleep(0.1)
            self._run_once()
        return self

    def _run_once(self):
        # AppTest does not send back which tab is open.
        for key, name in self.tabs.items():
            self.app.session_state[key] = name
        self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace

    def go_to(self, page):
        self.page = page
        self.app.switch_page(f"pages/{page}.py")
        return self.run()

    def open(self, tab):
        if self.page == "forecast" and tab in VIEWS:
            self.app.session_state["records_view"], tab = tab, "Records and models"
        self.tabs["view" if self.page == "forecast" else f"{self.page}_view"] = tab
        return self.run()

    def upload(self, files, box=0):
        uploader = self.app.file_uploader[box]
        given = [
            (name, data if isinstance(data, bytes) else data.encode(), "application/octet-stream")
            for name, data in files.items()
        ]
        uploader.set_value(given if uploader.accept_multiple_files else given[0])
        return self.run()

    def set(self, kind, label, value):
        found = [w for w in getattr(self.app, kind) if label in w.label.replace("\\", "")]
        widget = next((w for w in found if w.label == label), found[0])
        widget.set_value(value)
        # A form's fields wait for its button.
        return self if widget.form_id and kind != "button" else self.run()

    def type(self, label, text):
        return self.set("text_input", label, str(text))

    def settings(self, section):
        return self.press("Settings").set("pills", "Settings for", section)

    def click(self, key, row):
        """A button in a table, which AppTest cannot press."""
        columns = (
            c for table in self.app.dataframe for c in table.proto.button_click_widgets.values()
        )
        states = self.app._tree.get_widget_states()
        widget = states.widgets.add(id=next(c for c in columns if c.endswith(key)))
        widget.string_trigger_value.data = json.dumps({"row": row, "label": ""})
        for name, tab in self.tabs.items():
            self.app.session_state[name] = tab
        self.app._run(states)
        assert not self.app.exception, self.app.exception[0].stack_trace
        return self

    def press(self, label):
        return self.set("button", label, True)

    @property
    def text(self):
        kinds = ("markdown", "caption", "info", "success", "warning", "error", "title", "header")
        shown = [element.value for kind in kinds for element in getattr(self.app, kind)]
        shown += [element.label for element in (*self.app.expander, *self.app.status)]
        shown += [f"{metric.label}: {metric.value}" for metric in self.app.metric]
        return re.sub(r":red\[(\*\*.*?\))\]", r"\1", "\n".join(shown).replace("\\", ""))


@pytest.fixture(autouse=True)
def in_use(monkeypatch):
    """The megabytes that a demo believes it takes. This process holds every other test too."""
    megabytes = [400]
    monkeypatch.setattr("ui.server.memory._in_use", lambda: megabytes[0])
    return megabytes


@pytest.fixture(autouse=True)
def cookies(monkeypatch):
    """AppTest has none."""
    monkeypatch.setattr("ui.state.identity.key", lambda: st.session_state.get("cookie", ""))


@pytest.fixture
def visit():
    return Visit
