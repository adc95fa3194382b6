"""The verdict on one animal, and the table for a batch."""

import pandas as pd
import streamlit as st

from core.breed.model import BreedModel, shipped_gate
from core.breed.sighting import Sighting, spotlight
from core.breed.verdict import Doubt, Kind, Verdict, judge
from core.csv_export import to_csv
from core.report.breed import VERDICTS, verdict_table, with_mark
from core.units import counted, percent

from ..state import tab
from ..state.cache import cached
from ..widgets.downloads import download
from ..widgets.tables import pick_row
from ..widgets.text import inert
from .guide import GUIDE, HOW_TO_PHOTOGRAPH, show_evidence, show_marks
from .photos import Photo, Photos

PHOTOS_SHOWN = 6


def show_verdicts(photos: Photos, model: BreedModel) -> None:
    """The verdict comes first, so that a phone shows it without scrolling."""
    listed = photos.looked_at
    usable = [photo.state for photo in listed if isinstance(photo.state, Sighting)]
    together = usable[1:] and st.toggle(
        "These photos all show one animal", **tab.widget("one_animal")
    )
    card = st.container()
    if len(listed) > 1 and not together:
        picked = _pick_from_batch(photos, listed, model)
        usable = [picked.state] if isinstance(picked.state, Sighting) else []
    if usable:
        with card:
            _card(usable, model, "Your photo" if together or not listed[1:] else picked.name)
    for photo in listed:
        if isinstance(photo.state, str):
            st.error(inert(f"{photo.name}: {photo.state}"), icon=":material/broken_image:")


def _verdict(photo: Photo, model: BreedModel) -> Verdict:
    if isinstance(photo.state, Sighting):
        return judge([photo.state], model, shipped_gate())
    return Verdict(Kind.UNREADABLE)


def _pick_from_batch(photos: Photos, listed: list[Photo], model: BreedModel) -> Photo:
    verdicts = cached(
        "verdicts", (model, *listed), lambda: [(p.name, _verdict(p, model)) for p in listed]
    )
    table = verdict_table(verdicts)
    # With any other doubt a high chance means nothing, and would contradict "Not sure".
    has_chance = [verdict.doubt in (None, Doubt.LOW_CHANCE) for _, verdict in verdicts]
    counts = table["verdict"].map(VERDICTS).value_counts()
    st.markdown(
        f"**{counted(len(table), 'photo')}.** "
        + " ".join(f"{word}: {n}." for word, n in counts.items())
    )
    shown = table.assign(
        verdict=table["verdict"].map(VERDICTS),
        probability=100 * table["probability"].where(pd.Series(has_chance)),
        **{
            name: table[name].map(lambda breed: with_mark(breed, model))
            for name in ("breed", "second", "third")
        },
    )
    headings = {
        "file": "Photo",
        "verdict": "Verdict",
        "breed": "Likeliest",
        "second": "Second",
        "third": "Third",
        "probability": st.column_config.NumberColumn("Chance", format="%.0f%%"),
    }
    start = listed.index(photos.picked) if photos.picked in listed else 0
    # A tick is a row number, so each upload or removal needs a new grid.
    key = f"verdicts_{photos.changes}_{len(listed)}"
    row = pick_row(shown, 6, "The verdict on each photo", key, start, headings)
    picked = listed[row]
    if row != start or photos.picked in listed:  # Her newest upload may still be waiting.
        photos.picked = picked
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Verdicts (CSV)", lambda: to_csv(table), "buffalo-breeds.csv")
        st.button(f"Remove {inert(picked.name)}", on_click=photos.remove, args=(picked,))
    return picked


def _card(sightings: list[Sighting], model: BreedModel, caption: str) -> None:
    verdict = judge(sightings, model, shipped_gate())
    words, pictures = st.container(border=True).columns(2)
    with words:
        _answer(verdict, model)
        if len(sightings) > 1 and verdict.photos_used:
            st.caption(
                f"From the {verdict.photos_used} of {len(sightings)} photos that show a buffalo."
            )
    with pictures, st.container(horizontal=True):
        for sighting in sightings[:PHOTOS_SHOWN]:
            st.image(sighting.photo, inert(caption), width=255, alt="The photo that you gave")
            lit = spotlight(sighting.photo, model.head.focus(sighting))
            st.image(
                lit,
                "Where the model looked",
                width=255,
                alt="The photo, bright where the model looked",
            )


def _answer(verdict: Verdict, model: BreedModel) -> None:
    if verdict.kind == Kind.NOT_BUFFALO:
        st.warning(f"## Not a water buffalo\n\nIf it is one, try again. {HOW_TO_PHOTOGRAPH}")
        return
    breed = next(iter(verdict.likeliest))
    ranked = [f"{inert(with_mark(b, model))}: {percent(p)}" for b, p in verdict.likeliest.items()]
    match verdict.doubt:
        case None:
            (st.success if verdict.kind == Kind.BREED else st.info)(
                f"## {ranked[0][:1].upper()}{ranked[0][1:]}\n\nRunners-up: {'; '.join(ranked[1:])}."
            )
        case Doubt.SPECIES:
            st.info(f"## Not sure\n\nThis may not be a water buffalo. {HOW_TO_PHOTOGRAPH}")
            return
        case Doubt.UNLIKE_TAUGHT:
            st.info("## Not sure\n\nShe looks unlike the animals that this model was taught.")
            return
        case Doubt.UNPROVEN:
            st.info(
                f"## {'Not sure' if model.proven else 'Only a guess'}\n\nIts guess is "
                f"**{inert(breed)}**. On unseen animals this model was too often wrong about "
                f"{'that answer' if model.proven else 'every answer'} to rely on, and a better "
                "photo will not change that."
            )
        case Doubt.LOW_CHANCE:
            st.info(f"## Not sure\n\nThe likeliest are {'; '.join(ranked)}.\n\n{HOW_TO_PHOTOGRAPH}")
    if breed in GUIDE:
        st.markdown(f"**Check by eye: {breed}**")
    show_marks(breed)
    show_evidence(breed, model)
