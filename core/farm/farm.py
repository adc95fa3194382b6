"""The one value that pages, commands and Python all work from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self

import pandas as pd

from ..errors import InputError
from ..events.diary import Diary
from ..events.holds import MilkRules
from ..events.keep_out import KeepOut, keep_out
from ..events.ledger import Ledger
from ..events.log import as_log
from ..events.rows import no_events
from ..herd.ranking import Practice
from ..herd.review import COLUMNS, Review
from ..mastitis.model import CodeModel, shipped_code_model
from ..model_file import Kind
from ..records.choices import Choices
from ..records.reader import Records
from ..records.timeline.checked import as_checked, empty_table
from ..records.timeline.placing import herd_test_dates
from ..records.values.tags import tag_key
from ..scc.bp.forecaster import BpForecaster, shipped_tbeso_bp
from ..scc.distribution import Horizon
from ..scc.forecaster import Forecaster, shipped_forecaster
from ..scc.outlook import Outlook
from .herds import Herd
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
    """What forecasts, lists and reports are made under, but for a herd's own: see `settings_of`."""
    models: Mapping[Kind, bytes] = field(default_factory=dict)
    """The model file that she adopted on each page."""
    imports: list[Import] = field(default_factory=list)
    """The uploads that made a saved farm, the oldest first."""
    records: Records | None = None
    """How `read_farm` understood its files."""
    events: pd.DataFrame = field(default_factory=no_events)
    """The log, with the columns of `herdlens events`."""
    ledger: Ledger = field(default_factory=Ledger)
    """In a saved farm, the rows that the log is worked out from."""
    roster: Sequence[Herd] = ()
    """In a saved farm, each herd's id, names and own settings."""

    def __post_init__(self) -> None:
        tests = as_checked(self.tests)
        if not tests.index.equals(pd.RangeIndex(len(tests))):
            tests = tests.reset_index(drop=True)
        object.__setattr__(self, "tests", tests)
        object.__setattr__(self, "events", as_log(self.events))

    @property
    def answers(self) -> dict[str, Choices]:
        """Her latest answers about each layout of file."""
        answers: dict[str, Choices] = {}
        for added in self.imports:
            answers |= {k: a.over(answers.get(k, Choices())) for k, a in added.answers.items()}
        return answers

    @property
    def files_to_add_again(self) -> list[str]:
        """Those whose calvings and other treatments an earlier release threw away."""
        again = [added for added in self.imports if added.read_in_full]
        digests = {digest for added in again for digest in added.digests}
        names = {name for added in again for name in added.files}
        return [
            name
            for added in self.imports
            for name, digest in zip_longest(added.to_add_again, added.digests)
            if name and (digest not in digests if digest else name not in names)
        ]

    @property
    def is_blank(self) -> bool:
        return not (self.has_records or self.models)

    @property
    def has_records(self) -> bool:
        return not (self.tests.empty and self.events.empty and self.ledger.rows.empty)

    @property
    def herds(self) -> list[str]:
        """The names of those with tests. A herd whose files never named it is ""."""
        return list(self.tests["herd"].cat.categories)

    @cached_property
    def all_herds(self) -> list[str]:
        """Those with tests, and then those that have only events."""
        others = {*self.events["herd"].unique(), *(herd.name for herd in self.roster)}
        return list(dict.fromkeys([*self.herds, *sorted(others)]))

    def herd_called(self, name: str) -> Herd:
        """A saved farm's herd by its name, or by one that it has had, however that is typed."""
        now = [herd for herd in self.roster if tag_key(herd.name) == tag_key(name)]
        once = [herd for herd in self.roster if tag_key(name) in map(tag_key, herd.names)]
        if len(found := now or once) != 1:
            raise InputError(f"There is no herd “{name}” in these records.")
        return found[0]

    def name_now(self, name: str) -> str:
        """Of a herd that may have been renamed or merged. One that is unknown keeps its name."""
        try:
            return self.herd_called(name).name
        except InputError:
            return name

    def name_of(self, id: object) -> str | None:
        return next((herd.name for herd in self.roster if herd.id == id), None)

    def spelling_of(self, herd: str, tag: str) -> str:
        """A typed tag as the herd's records have it."""
        animals = self.diary.animals
        known = animals["cow"][animals["herd"] == herd].tolist()
        return tag if tag in known else next((t for t in known if tag_key(t) == tag_key(tag)), tag)

    def settings_of(self, herd: str) -> Settings:
        """Its own, or else the farm's defaults. Where neither has a unit, its first file's."""
        return self._settings.get(herd, self.settings)

    @cached_property
    def _settings(self) -> dict[str, Settings]:
        units: dict[str, dict[str, Any]] = {herd.name: {} for herd in self.roster}
        for change in (change for added in self.imports[::-1] for change in added.changes):
            unset = {n: u for n, u in change.units.items() if getattr(self.settings, n) is None}
            units.get(change.herd, {}).update(unset)
        return {
            h.name: replace(self.settings, **{**units[h.name], **h.settings}) for h in self.roster
        }

    def with_settings(self, changes: Callable[[Settings], Mapping[str, Any]]) -> Self:
        """With the defaults, and each herd's own, changed as this function says."""
        roster = [
            replace(herd, settings={**herd.settings, **changes(self.settings_of(herd.name))})
            for herd in self.roster
        ]
        return replace(
            self, settings=replace(self.settings, **changes(self.settings)), roster=roster
        )

    def tests_by(self, setting: str) -> Iterator[tuple[Any, pd.DataFrame]]:
        """Each value that its herds have for a setting, with those herds' tests."""
        values = {herd: getattr(self.settings_of(herd), setting) for herd in self.herds}
        if len(distinct := list(dict.fromkeys(values.values()))) <= 1:
            yield next(iter(distinct), getattr(self.settings, setting)), self.tests
            return
        for value in distinct:
            own = self.tests["herd"].isin([herd for herd in values if values[herd] == value])
            yield value, self.tests[own]

    def practice(self) -> Practice:
        own = {herd: self.settings_of(herd).targets for herd in self.herds}
        return Practice(self.tests, self.settings.targets, own)

    def keep_out(
        self, on: pd.Timestamp | None = None, today: pd.Timestamp | None = None
    ) -> KeepOut:
        """Every herd's cows whose milk stays out of the tank today, or `on` another day.

        `today` is by this computer's clock, unless it is given.
        """
        days = (today or pd.Timestamp.today().normalize(), on)
        if (listed := self._latest_list.get(days)) is None:
            herds = {*self.all_herds, *self.diary.spelled_log["herd"].unique()}
            listed = keep_out(self.diary, {herd: self.milk_rules(herd) for herd in herds}, *days)
            self._latest_list.clear()
            listed = self._latest_list[days] = replace(
                listed, files_to_add_again=self.files_to_add_again
            )
        return listed

    @cached_property
    def _latest_list(self) -> dict[object, KeepOut]:
        return {}

    def milk_rules(self, herd: str) -> MilkRules:
        settings = self.settings_of(herd)
        rules = MilkRules(settings.colostrum_days, settings.withdrawals)
        if not (settings.ticks and herd in self.herds):
            return rules
        tests = herd_tests(self.tests, herd)
        tested = herd_test_dates(tests[tests["herd_test"] == tests["herd_test"].max()]).iloc[0]
        is_current = f"{tested:%Y-%m-%d}" == settings.ticks.date
        return replace(rules, chosen=settings.ticks.cows, chosen_on=tested) if is_current else rules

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
        model = model or self.forecaster()
        cows = pd.concat(
            Review(Outlook.of(tests, model, (Horizon.NEXT,)), bands, self.events).cows[COLUMNS]
            for bands, tests in self.tests_by("bands")
        )
        return cows.sort_values("herd", kind="stable", ignore_index=True)

    def review(self, herd: str | None = None, model: Forecaster | None = None) -> Review:
        """One herd's month: its cows, tank and figures.

        With one herd, `herd` can be left out. `model` is as for `forecast`.
        """
        tests = self.tests if herd is None else herd_tests(self.tests, self.name_now(herd))
        outlook = Outlook.of(tests, model or self.forecaster())
        return Review(outlook, self.settings_of(tests["herd"].iloc[0]).bands, self.events)


def herd_tests(tests: pd.DataFrame, herd: str) -> pd.DataFrame:
    """One herd's rows of a checked table, however its name is typed."""
    herds = tests["herd"].cat.categories
    named = [name for name in herds if tag_key(name) == tag_key(herd)]
    if not named:
        raise InputError(f"There is no herd “{herd}” in these records.")
    return tests[tests["herd"] == named[0]] if len(herds) > 1 else tests
