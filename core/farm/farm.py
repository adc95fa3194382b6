"""The one value that pages, commands and Python all work from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from ..errors import InputError
from ..herd.review import COLUMNS, Review
from ..mastitis.model import CodeModel, shipped_code_model
from ..model_file import Kind
from ..records.choices import Choices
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
    """The checked table: one row for each herd, cow and date."""
    settings: Settings = field(default_factory=Settings)
    models: Mapping[Kind, bytes] = field(default_factory=dict)
    """The model file that she adopted on each page."""
    imports: list[Import] = field(default_factory=list)
    records: Records | None = None
    """How `read_farm` understood its files."""

    def __post_init__(self) -> None:
        tests = as_checked(self.tests)
        if not tests.index.equals(pd.RangeIndex(len(tests))):
            tests = tests.reset_index(drop=True)
        object.__setattr__(self, "tests", tests)

    @property
    def answers(self) -> dict[str, Choices]:
        """Her latest answers about each layout of file."""
        return {layout: a for added in self.imports for layout, a in added.answers.items()}

    @property
    def is_blank(self) -> bool:
        return self.tests.empty and not self.models

    @property
    def herds(self) -> list[str]:
        """Their names. A herd whose files never named it is ""."""
        return list(self.tests["herd"].cat.categories)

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
        """Every herd's cows, worst first, with the columns of `herdlens forecast`."""
        outlook = Outlook.of(self.tests, model or self.forecaster(), (Horizon.NEXT,))
        return Review(outlook, self.settings.bands).cows[COLUMNS].reset_index(drop=True)

    def review(self, herd: str | None = None, model: Forecaster | None = None) -> Review:
        """One herd's month: its cows, tank and figures. With one herd, its name can be left out."""
        tests = self.tests if herd is None else herd_tests(self.tests, herd)
        return Review(Outlook.of(tests, model or self.forecaster()), self.settings.bands)


def herd_tests(tests: pd.DataFrame, herd: str) -> pd.DataFrame:
    """One herd's rows of a checked table, however its name is typed."""
    herds = tests["herd"].cat.categories
    named = [name for name in herds if tag_key(name) == tag_key(herd)]
    if not named:
        raise InputError(f"There is no herd “{herd}” in these records.")
    return tests[tests["herd"] == named[0]] if len(herds) > 1 else tests
