"""Jobs on a page: their bar, their cancel button, and a result that waits for the visitor."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from core.errors import InputError
from core.progress import Progress

from ..server.jobs import Job, Lane
from ..server.memory import room_for
from ..state import browser
from ..state.cache import same_inputs
from .text import inert

T = TypeVar("T")
SCC_PAGE, MASTITIS_PAGE, BREED_PAGE = "SCC forecast", "Mastitis code", "Buffalo breed"
# One training run at a time leaves a core for photos and for everybody's clicks.
TRAINING = Lane(running=1, waiting=10)
TRAINING_MEGABYTES = 150
SECONDS_BETWEEN_UPDATES = 0.3


@dataclass
class Training:
    inputs: tuple[object, ...]
    job: Job[Any]
    announced: bool = False


def follow(job: Job[Any], key: str) -> bool:
    """Draw the job until it is over, and then the page again. Returns whether it is still going."""
    if job.cancelled or job.has_ended():
        return False
    _show_progress(job, key)
    return True


@st.fragment(run_every=SECONDS_BETWEEN_UPDATES)
def _show_progress(job: Job[Any], key: str) -> None:
    if job.cancelled or job.has_ended():
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.progress(job.share_done, job.doing)
        st.button("Cancel", key=f"cancel_job_{key}", on_click=job.cancel)


def _trainings() -> dict[str, Training]:
    return browser.value("trainings", dict)


def train_on_request(
    page: str, label: str, inputs: tuple[object, ...], work: Callable[[Progress], T]
) -> T | None:
    """A button that starts the work. Its result is shown only under the `inputs` that made it.

    `work` runs in another thread, so it must not draw or read the session.
    """
    last = _trainings().get(page)
    if last and follow(last.job, page):
        st.caption("You can look at other tabs and pages meanwhile.")
        return None
    if st.button(label, key=f"train_{page}", icon=":material/model_training:"):
        _trainings()[page] = Training(inputs, Job(TRAINING, partial(_train, work), "Training"))
        st.rerun()
    if last is None or last.job.cancelled or not same_inputs(last.inputs, inputs):
        return None
    try:
        found: T = last.job.result()
    except InputError as error:
        st.error(inert(error))
        return None
    return found


def _train(work: Callable[[Progress], T], progress: Progress) -> T:
    from threadpoolctl import threadpool_limits

    # The libraries' idle threads spin, and would take the core that is left for clicks.
    with room_for(TRAINING_MEGABYTES), threadpool_limits(1):
        return work(progress)


def forget_training(page: str) -> None:
    """For when what it learns from is removed."""
    if training := _trainings().pop(page, None):
        training.job.cancel()


def announce_trainings() -> None:
    """The visitor may be looking at another tab or page by now."""
    for page, training in _trainings().items():
        if training.job.has_ended() and not (training.announced or training.job.cancelled):
            training.announced = True
            st.toast(f"Training has ended, under **Models** on the {page} page.", duration="long")
