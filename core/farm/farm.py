"""The one value that pages, commands and Python all work from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from ..errors import InputError
from ..herd.review import COLUMNS, Review
from ..mastitis.model import CodeModel, shipped_code_model
from ..model_file import Kind
from ..records.choices import Choices
from ..records.events.diary import Diary
from ..records.events.log import as_log, no_events
from ..records.reader import Records
from ..records.timeline.checked import as_checked, empty_table
from ..records.values.tags import tag_key
from ..scc.bp.forecaster import BpForecaster, shipped_tbeso_bp
from ..scc.distribution import Horizon
from ..scc.forecaster import Forecaster, shipped_forecaster
from ..scc.outlook import Outlook
from .imports import Import
from .settings import OWN_MODEL, Settings

SHIPPED_FORECASTERS: dict[str | None, Callable[[], Forecaster]] = {
    None: shipped_forecaster,
    "tbeso-bp": shipped_tbeso_bp,
}


@dataclass(frozen=True, eq=False)
class Farm:
    """A user's herds, with all that she has set, answered and adopted."""

    tests: pd.DataFrame = field(default_factory=empty_table)
    """One row for each herd, cow and date. Any frame of `cow`, `test_date` and `scc` (in thousands)
    is checked and sorted, or raises `InputError`.
    """
    settings: Settings = field(default_factory=Settings)
    """What forecasts, lists and reports are made under."""
    models: Mapping[Kind, bytes] = field(default_factory=dict)
    """The model file that she adopted on each page."""
    imports: list[Import] = field(default_factory=list)
    """The uploads that made a saved farm, the oldest first."""
    records: Records | None = None
    """How `read_farm` understood its files."""
    events: pd.DataFrame = field(default_factory=no_events)
    """The log, with the columns of `herdlens events`."""

    def __post_init__(self) -> None:
        tests = as_checked(self.tests)
        if not tests.index.equals(pd.RangeIndex(len(tests))):
            tests = tests.reset_index(drop=True)
        object.__setattr__(self, "tests", tests)
        object.__setattr__(self, "events", as_log(self.events))

    @property
    def answers(self) -> dict[str, Choices]:
        """Her latest answers about each layout of file."""
        return {layout: a for added in self.imports for layout, a in added.answers.items()}

    @property
    def is_blank(self) -> bool:
        return not (self.has_records or self.models)

    @property
    def has_records(self) -> bool:
        return not (self.tests.empty and self.events.empty)

    @property
    def herds(self) -> list[str]:
        """The names of those with tests. A herd whose files never named it is ""."""
        return list(self.tests["herd"].cat.categories)

    @cached_property
    def all_herds(self) -> list[str]:
        """Likewise, and then those that have only events."""
        return list(dict.fromkeys([*self.herds, *sorted(self.events["herd"].unique())]))

    @cached_property
    def diary(self) -> Diary:
        return Diary(self.tests, self.events)

    def forecaster(self) -> Forecaster:
        """The SCC model that the settings name."""
        chosen = self.settings.scc_model
        if chosen == OWN_MODEL and "scc" in self.models:
            return BpForecaster.from_file(self.models["scc"])
        return SHIPPED_FORECASTERS.get(chosen, shipped_forecaster)()

    def code_model(self) -> CodeModel:
        """The mastitis model that the settings name."""
        if self.settings.mastitis_model == OWN_MODEL and "mastitis" in self.models:
            return CodeModel.from_file(self.models["mastitis"])
        return shipped_code_model()

    def forecast(self, model: Forecaster | None = None) -> pd.DataFrame:
        """Every herd's cows, worst first, with the columns of `herdlens forecast`.

        `model` takes the place of the one that the settings name.
        """
        outlook = Outlook.of(self.tests, model or self.forecaster(), (Horizon.NEXT,))
        return (
            Review(outlook, self.settings.bands, self.events).cows[COLUMNS].reset_index(drop=True)
        )

    def review(self, herd: str | None = None, model: Forecaster | None = None) -> Review:
        """One herd's month: its cows, tank and figures.

        With one herd, `herd` can be left out. `model` is as for `forecast`.
        """
        tests = self.tests if herd is None else herd_tests(self.tests, herd)
        outlook = Outlook.of(tests, model or self.forecaster())
        return Review(outlook, self.settings.bands, self.events)


def herd_tests(tests: pd.DataFrame, herd: str) -> pd.DataFrame:
    """One herd's rows of a checked table, however its name is typed."""
    herds = tests["herd"].cat.categories
    named = [name for name in herds if tag_key(name) == tag_key(herd)]
    if not named:
        raise InputError(f"There is no herd “{herd}” in these records.")
    return tests[tests["herd"] == named[0]] if len(herds) > 1 else tests
