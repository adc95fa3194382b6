"""The verdict on one animal, and the table for a batch."""

import streamlit as st

from core.breed.model import BreedModel, shipped_gate
from core.breed.sighting import Sighting, spotlight
from core.breed.verdict import Kind, Verdict, judge
from core.csv_export import to_csv
from core.report.breed import VERDICTS, verdict_table, with_mark
from core.units import counted, percent

from ..downloads import download
from ..tables import pick_row
from ..text import inert
from ..visit import lasting
from ..work import remembered
from .guide import GUIDE, HOW_TO_PHOTOGRAPH, show_evidence, show_marks
from .photos import Photo, Photos

PHOTOS_SHOWN = 6


def show_verdicts(photos: Photos, model: BreedModel) -> None:
    listed = photos.looked_at
    for photo in listed:
        if isinstance(photo.seen, str):
            st.error(inert(f"{photo.name}: {photo.seen}"), icon=":material/broken_image:")
    usable = [photo.seen for photo in listed if isinstance(photo.seen, Sighting)]
    if len(usable) > 1 and st.toggle("These photos all show one animal", **lasting("one_animal")):
        _card(usable, model)
    elif len(listed) > 1:
        _batch(photos, model)
    elif usable:
        _card(usable, model)


def _verdict(photo: Photo, model: BreedModel) -> Verdict:
    if isinstance(photo.seen, Sighting):
        return judge([photo.seen], model, shipped_gate())
    return Verdict(Kind.UNREADABLE)


def _batch(photos: Photos, model: BreedModel) -> None:
    listed = photos.looked_at
    table = remembered(
        "verdicts",
        (model, *listed),
        lambda: verdict_table((photo.name, _verdict(photo, model)) for photo in listed),
    )
    counts = table["verdict"].map(VERDICTS).value_counts()
    st.markdown(
        f"**{counted(len(table), 'photo')}.** "
        + " ".join(f"{word}: {n}." for word, n in counts.items())
    )
    shown = table.assign(
        verdict=table["verdict"].map(VERDICTS),
        probability=100 * table["probability"],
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
    picked = photos.picked = listed[row]
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Verdicts (CSV)", lambda: to_csv(table), "buffalo-breeds.csv")
        st.button(f"Remove {inert(picked.name)}", on_click=photos.remove, args=(picked,))
    if isinstance(picked.seen, Sighting):
        _card([picked.seen], model)


def _card(sightings: list[Sighting], model: BreedModel) -> None:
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
            st.image(sighting.photo, "Your photo", width=255, alt="The photo that you gave")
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
    ranked = [f"{inert(with_mark(b, model))}: {percent(p)}" for b, p in verdict.likeliest.items()]
    if verdict.kind == Kind.UNSURE:
        doubt = (
            "This may not be a water buffalo. If it is, the" if verdict.doubts_species else "The"
        )
        st.info(f"## Not sure\n\n{doubt} likeliest are {'; '.join(ranked)}.\n\n{HOW_TO_PHOTOGRAPH}")
    else:
        st.success(
            f"## {ranked[0][:1].upper()}{ranked[0][1:]}\n\nRunners-up: {'; '.join(ranked[1:])}."
        )
    breed = next(iter(verdict.likeliest))
    if breed in GUIDE:
        st.markdown(f"**Check by eye: {breed}**")
    show_marks(breed)
    show_evidence(breed, model)
