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
from ..work import remembered
from .guide import GUIDE, HOW_TO_PHOTOGRAPH, show_evidence, show_marks
from .photos import Seen

PHOTOS_SHOWN = 6


def show_verdicts(photos: list[Seen], model: BreedModel) -> None:
    for name, seen in photos:
        if isinstance(seen, str):
            st.error(inert(f"{name}: {seen}"), icon=":material/broken_image:")
    sightings = [seen for _, seen in photos if isinstance(seen, Sighting)]
    if len(sightings) > 1 and st.toggle("These photos all show one animal"):
        _card(sightings, model)
    elif len(photos) > 1:
        _batch(photos, model)
    elif sightings:
        _card(sightings, model)


def _batch(photos: list[Seen], model: BreedModel) -> None:
    def verdict(seen: Sighting | str) -> Verdict:
        return (
            Verdict(Kind.UNREADABLE)
            if isinstance(seen, str)
            else judge([seen], model, shipped_gate())
        )

    table = remembered(
        "verdicts", (model, *photos), lambda: verdict_table((n, verdict(s)) for n, s in photos)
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
    row = pick_row(
        shown, 6, "The verdict on each photo", f"verdicts_{id(table)}", column_config=headings
    )
    download("Verdicts (CSV)", lambda: to_csv(table), "buffalo-breeds.csv")
    _, seen = photos[row]
    if isinstance(seen, Sighting):
        _card([seen], model)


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
