"""The inputs of a form. They are read as a file's cells are, and say so when they cannot be.

Numbers and dates are text, since Streamlit's own inputs turn an emptied box into its minimum and a
half-typed date into none.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, cast

import pandas as pd
import streamlit as st

from core.errors import InputError
from core.records.choices import Choices, Question
from core.records.typed import typed_date, typed_number
from core.report.event_words import date_and_distance, day_in_words

from ..state import browser, tab
from ..state.clock import today
from .text import inert

T = TypeVar("T")


@dataclass
class Fields:
    """Each input starts on a value, and gives that very value back until it is changed.

    What is typed lasts for the tab. It comes back as an input's default and is never written into
    the session, so that it cannot overwrite something newer that the browser holds.
    """

    form: str
    showing: str = ""
    """Inputs start afresh, from what is typed or else from their values, when this changes."""
    problems: list[str] = field(default_factory=list)
    """What is wrong with the inputs that have been drawn."""
    new_numbers: list[str] = field(default_factory=list)
    """Each that was changed, with its label, as it was understood."""

    @property
    def is_changed(self) -> bool:
        return bool(tab.typed(self.form))

    def _input(self, name: str, start: T, draw: Callable[..., T]) -> T:
        typed, key = tab.typed(self.form), f"{self.form}/{self.showing}/{name}"

        def keep(value: T) -> T:
            typed[name] = value
            if value == start:
                del typed[name]
            return value

        # On a slow line a change can arrive together with the tap that leaves its form.
        shown = typed.get(name, start)
        return keep(draw(shown, key=key, on_change=lambda: keep(st.session_state[key])))

    def text(self, label: str, name: str, value: str = "", **options: Any) -> str:  # noqa: ANN401
        draw = partial(st.text_input, label, live=True, autocomplete="off", **options)
        return self._input(name, value, draw).strip()

    def tick(self, label: str, name: str, value: bool = False) -> bool:
        return self._input(name, value, partial(st.checkbox, label))

    def choice(
        self,
        label: str,
        name: str,
        value: T | None,
        words: Mapping[T, str],
        **options: Any,  # noqa: ANN401
    ) -> T:
        """None is picked, and None comes back, while the `value` is not one of them."""

        def draw(shown: Any, **link: Any) -> Any:  # noqa: ANN401
            index = list(words).index(shown) if shown in words else None
            return st.radio(label, list(words), index, words.__getitem__, **link, **options)

        return cast(T, self._input(name, value, draw))

    def pills(self, label: str, name: str, value: T, words: Mapping[Any, str], **options: Any) -> T:  # noqa: ANN401
        """Several can be picked if `value` is a list."""

        def draw(shown: Any, **link: Any) -> Any:  # noqa: ANN401
            mode: Any = "multi" if isinstance(value, list) else "single"
            arguments = {"default": shown, "format_func": words.__getitem__, **link, **options}
            return st.pills(label, list(words), selection_mode=mode, **arguments)

        return self._input(name, value, draw)

    def number(
        self,
        label: str,
        name: str,
        value: float | None,
        limits: tuple[float, float],
        *,
        blank: str | None = None,
        whole: bool = False,
        per: float = 1,
        width: Any = "stretch",  # noqa: ANN401
        **options: Any,  # noqa: ANN401
    ) -> float | None:
        """`blank` is what an empty box means, if it may be empty. The box shows `value * per`."""
        shown = "" if value is None else f"{value * per:.6g}"
        with st.container(width=width, gap="xxsmall"):
            text = self.text(label, name, shown, placeholder=blank, **options)
            if text == shown:
                return value
            if not text and blank:
                self.new_numbers.append(f"{label}: none")
                return None
            number = self.read(lambda _: typed_number(text, limits, whole), label)
        if number is None:
            return value
        self.new_numbers.append(f"{label}: {number:,g}")
        return number if per == 1 else number / per

    def date(
        self,
        label: str,
        name: str,
        value: pd.Timestamp | None,
        *,
        after: pd.Timestamp | None = None,
        expected: bool = False,
        **options: Any,  # noqa: ANN401
    ) -> pd.Timestamp | None:
        """With `after`, it may be empty, or a number of days from that one.

        Otherwise it is of something that has happened or is about to, unless it is `expected`.
        """
        shown = "" if value is None else day_in_words(value)
        example = "Type a date, or “N days”" if after else "Type a date"
        with st.container(width=200, gap="xxsmall"):
            text = self.text(label, name, shown, placeholder=example, **options)
            if after and not text:
                return None
            day = self.read(
                lambda choices: typed_date(text, today(), choices, after, expected), label
            )
            if day is not None:
                st.caption(date_and_distance(day, today()))
        return day

    def read(self, parse: Callable[[Choices], T], label: str = "") -> T | None:
        """Asks any `Question` that `parse` raises, once for this browser. None if it fails."""
        answers = browser.value("answers", lambda: [Choices()])
        try:
            return parse(answers[0])
        except Question as question:
            self.problems.append(f"Answer this first: {question}")
            st.markdown(f":orange[**{inert(question)}**]")
            for option, meaning in question.options.items():
                answer = Choices.answering(question.setting, option).over(answers[0])
                key = f"{self.form}/{label}/{option}"
                st.button(inert(meaning), key, on_click=answers.__setitem__, args=(0, answer))
        except InputError as error:
            self.refuse(error, label)
        return None

    def confirm(self, doubt: str, yes: str) -> None:
        """The form cannot be saved until the user has said yes to this very doubt."""
        st.warning(inert(doubt), icon=":material/help:")
        if not self.tick(yes, f"confirmed/{doubt}"):
            self.problems.append(f"{doubt} Correct it, or tick “{yes}”.")

    def refuse(self, problem: object, label: str = "") -> None:
        self.problems.append(f"{label}: {problem}" if label else str(problem))
        st.markdown(f":red[{inert(problem)}]")

    def require_no_problems(self, others: Sequence[str] = ()) -> None:
        if problems := [*self.problems, *others]:
            raise InputError(f"Nothing was saved. {problems[0]}")
