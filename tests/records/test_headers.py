import pytest

from core.records.text.headers import meaning_of, stated_unit
from core.records.text.vocabulary import FIELD_NAMES


def test_every_listed_name_means_its_own_field():
    wrong = [
        (name, field)
        for field, names in FIELD_NAMES.items()
        for name in names
        if getattr(meaning_of(name), "field", None) != field
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("header", "field", "unit"),
    [
        ("SCC", "scc", None),
        ("SCC (x1000 cells/mL)", "scc", "thousands"),
        ("scc_x1000", "scc", "thousands"),
        ("SCC ('000/ml)", "scc", "thousands"),
        ("SCC [×10³/ml]", "scc", "thousands"),
        ("SCC (103cells/ml)", "scc", "thousands"),
        ("SCC cells/mL", "scc", "cells"),
        ("Zellzahl in 1.000/ml", "scc", "thousands"),
        ("CCS (mil/mL)", "scc", "thousands"),
        ("Células Somáticas (cél/ml)", "scc", "cells"),
        ("体细胞数（万/ml）", "scc", "ten-thousands"),
        ("体细胞数(千个/ml)", "scc", "thousands"),
        ("Test day SCC", "scc", None),
        ("DATE DU CONTROLE", "test_date", None),
        ("DateOfTest", "test_date", None),
        ("Fecha de control", "test_date", None),
        ("Somatic cell count (SCC)", "scc", None),
        ("Test date (dd/mm/yyyy)", "test_date", None),
        ("Código animal", "cow", None),
        ("Cow #", "cow", None),
        ("Nº de vaca", "cow", None),
        ("Kg melk", "milk", "kg"),
        ("Milk (lbs/day)", "milk", "pounds"),
        ("产奶量(千克)", "milk", "kg"),
        ("% Fat", "fat", "percent"),
        ("TB (g/kg)", "fat", "g/kg"),
    ],
)
def test_spelling_and_units(header, field, unit):
    assert (meaning_of(header).field, stated_unit(header)) == (field, unit)


@pytest.mark.parametrize(
    "header",
    ["Previous SCC", "SCC (previous)", "SCC_1", "SCC1", "SCC average", "SCC (avg)", "Cell score",
     "SCC (t-1)", "Tank SCC", "SCC %", "前体细胞(万/ml)", "平均体细胞", "Zellzahl Vormonat",
     "Birth date", "Date (birth)", "Calving date", "Fecha de parto", "Next test date", "SCC (YTD)",
     "Zellzahl (Vorm.)", "SCC (3-test)", "Date (DOB)"],
)  # fmt: skip
def test_lookalikes_are_not_the_count_or_its_date(header):
    assert getattr(meaning_of(header), "field", None) not in ("scc", "test_date")


@pytest.mark.parametrize("header", ["Fat (kg)", "Sample ID", "Test number"])
def test_other_lookalikes_mean_nothing(header):
    assert meaning_of(header) is None
