"""A farm's own vet-coded records, made ready for training."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..errors import InputError
from ..records.text.cells import is_blank
from ..records.text.vocabulary import ANSWERS, plain
from ..records.values.sign_words import answer_in
from ..units import Ints
from .entries import EntryFile
from .model import CODES

FOLDS = 5
FEWEST_RECORDS = 2 * FOLDS


def code_number(label: str) -> int:
    """0, 1 or 2 for codes I, II and III, and -1 for anything else.

    >>> [code_number(label) for label in ("II", "3", "Healthy", "code ii", "maybe")]
    [1, 2, 0, 1, -1]
    """
    answer = answer_in(label).removeprefix("code ").removesuffix(" mastitis")
    return next((number for number, code in enumerate(CODES) if answer in ANSWERS[code]), -1)


def _code_numbers(labels: list[str]) -> dict[str, int]:
    """A column that holds a 0, and nothing above 2, counts its codes from 0."""
    answers = {label: answer_in(label) for label in labels}
    if {"0"} <= set(answers.values()) <= {"0", "1", "2"}:
        return {label: int(answer) for label, answer in answers.items()}
    return {label: code_number(label) for label in labels}


def label_columns(file: EntryFile) -> list[str]:
    """The columns that could hold the codes, the likeliest first."""

    def likelihood(header: str) -> tuple[bool, float]:
        codes = [code_number(label) >= 0 for label in file.texts[header].dropna().unique()]
        named = any(word in plain(header) for word in ("code", "label", "class", "status"))
        return named, sum(codes) / len(codes)

    return sorted(file.texts.columns, key=likelihood, reverse=True)


def input_columns(file: EntryFile, label: str) -> list[str]:
    """The columns that a model could learn from."""
    numbers = file.entries[[name for name in file.measures if name != label]]
    # A row number would predict the code in any file that is sorted by it.
    counts_rows = (numbers.diff().iloc[1:] == 1).all()
    return list(
        numbers.columns[(numbers.notna().mean() >= 0.5) & (numbers.std() > 0) & ~counts_rows]
    )


@dataclass(frozen=True)
class Labelled:
    entries: pd.DataFrame
    """Only the columns that a model may use."""
    codes: Ints
    cows: Ints

    @classmethod
    def of(cls, file: EntryFile, label: str, left_out: Collection[str] = ()) -> Self:
        """Rows with a blank label or no count are skipped."""
        header = next((h for h in file.texts if plain(h) == plain(label)), None)
        if header is None:
            choices = ", ".join(label_columns(file)[:8]) or "none"
            raise InputError(f"No column “{label}” holds codes. Columns that could: {choices}.")
        labels = file.texts[header].fillna("")
        numbers = _code_numbers([text for text in labels.unique() if not is_blank(text)])
        if unknown := [text for text, number in numbers.items() if number < 0]:
            raise InputError(
                f"“{unknown[0]}” in “{header}” is not a code. Use I, II and III; 1, 2 and 3; "
                "0, 1 and 2; or healthy, subclinical and clinical."
            )
        dropped = {plain(name) for name in left_out}
        columns = [name for name in input_columns(file, header) if plain(name) not in dropped]
        if not columns:
            raise InputError("There is no column of numbers to learn from.")
        usable = labels.isin(numbers) & file.entries[columns].notna().any(axis=1)
        if "scc" in columns:
            usable &= file.entries["scc"].notna()
        rows = file.entries[usable].reset_index(drop=True)
        labelled = cls(
            rows[columns],
            labels[usable].map(numbers).to_numpy(int),
            rows.groupby(["herd", "cow"]).ngroup().to_numpy(),
        )
        labelled._check_classes()
        return labelled

    @property
    def commonest_share(self) -> float:
        return float(np.bincount(self.codes).max() / len(self.codes))

    def _check_classes(self) -> None:
        for number, code in enumerate(CODES):
            cows = self.cows[self.codes == number]
            if len(cows) < FEWEST_RECORDS or len(set(cows)) < FOLDS:
                raise InputError(
                    f"Code {code} has {len(cows)} records from {len(set(cows))} cows. Testing a "
                    f"model needs at least {FEWEST_RECORDS} of each code, from {FOLDS} cows."
                )
