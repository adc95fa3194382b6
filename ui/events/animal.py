"""One cow as a form needs her: who she is now, what is on her record, and her code."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from core.events.diary import Cow
from core.events.keep_out import KeepOut
from core.farm.farm import Farm
from core.mastitis.model import CodeModel, shipped_code_model
from core.mastitis.one_cow import CowRecord
from core.report.event_words import doubt_about_tags
from core.report.keep_out_words import kept_out_in_words
from core.report.mastitis.codes import worded_codes

from ..farm.on_show import farm_of, keep_out_list
from ..farm.own_model import OwnModel
from ..state.cache import cached

OWN_CODE_MODEL = OwnModel("mastitis", CodeModel.from_file)


def code_model() -> CodeModel:
    return OWN_CODE_MODEL.in_use({None: shipped_code_model})


@dataclass(frozen=True, eq=False)
class Animal:
    farm: Farm
    cow: Cow
    listed: KeepOut
    in_example: bool

    @cached_property
    def holder(self) -> int | None:
        return self.farm.diary.holder_of(*self.cow)

    @cached_property
    def events(self) -> pd.DataFrame:
        return self.farm.diary.events[self.farm.diary.events["holder"] == self.holder]

    @cached_property
    def record(self) -> CowRecord:
        if self.holder is None:
            return CowRecord()
        return CowRecord.of(self.farm.diary, self.holder, self.listed)

    @property
    def kept_out_in_words(self) -> str:
        return kept_out_in_words(self.listed, self.cow.herd, self.cow.tag)

    @cached_property
    def doubt(self) -> str:
        """Blank if she is one of the herd."""
        return doubt_about_tags(self.farm.diary, self.cow.herd, [self.cow.tag])


def animal_of(cow: Cow, in_example: bool) -> Animal:
    farm, listed = farm_of(in_example), keep_out_list(in_example)

    def find() -> Animal:
        herd = farm.name_now(cow.herd)
        return Animal(
            farm, cow._replace(herd=herd, tag=farm.spelling_of(herd, cow.tag)), listed, in_example
        )

    return cached("animal", (farm, listed, tuple(cow)), find)


def coded(
    record: CowRecord, figures: Mapping[str, float | None], seen: Mapping[str, float]
) -> tuple[pd.DataFrame, pd.Series]:
    """Her entry, and its code with reasons and steps."""
    entry = record.entry(figures, seen)
    return entry, worded_codes(entry, code_model()).iloc[0]
