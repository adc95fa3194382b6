"""Each breed's marks, to check by eye, and the evidence behind the model's answer."""

import tomllib

import streamlit as st

from core.assets import ASSETS
from core.breed.model import NOT_BREEDS, OTHER, BreedModel
from core.report.breed import evidence_in_words, with_mark

from ..widgets.text import inert

GUIDE = tomllib.loads((ASSETS / "breed" / "guide.toml").read_text(encoding="utf-8"))
HOW_TO_PHOTOGRAPH = (
    "Photograph one animal in daylight, from the side and close enough to fill the frame, with "
    "her head turned so that the horns and face show."
)


def show_marks(breed: str) -> None:
    if marks := GUIDE.get(breed):
        st.markdown(
            "\n".join(f"- **{part}:** {text}" for part, text in marks.items() if part != "source")
        )
        st.markdown(":small[Source: [{}]({})]".format(*marks["source"]))


def show_evidence(breed: str, model: BreedModel) -> None:
    st.caption(inert(evidence_in_words(breed, model)))


def show_known_breeds(model: BreedModel) -> None:
    st.info(HOW_TO_PHOTOGRAPH, icon=":material/photo_camera:")
    st.header("The breeds that it knows", anchor=False)
    with st.container(horizontal=True):
        for breed in sorted(set(model.evidence) - {OTHER}, key=lambda b: (b in NOT_BREEDS, b)):
            with st.container(border=True, width=380, height="stretch"):
                name = with_mark(breed, model)
                st.markdown(f"**{inert(name[:1].upper() + name[1:])}**")
                show_marks(breed)
                show_evidence(breed, model)
