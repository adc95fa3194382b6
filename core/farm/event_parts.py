"""A farm's events as they are kept: what files brought, what she typed, and what she deleted.

Her own entries and deletions are laid over the files', so a later export undoes no correction.
"""

from dataclasses import dataclass, replace
from typing import Self

import pandas as pd

from ..records.events.log import among, merged, no_events, respelled


@dataclass(frozen=True, eq=False)
class EventParts:
    imported: pd.DataFrame
    typed: pd.DataFrame
    deleted: pd.DataFrame
    """Imported events that she deleted or corrected."""

    def spelled_as(self, tests: pd.DataFrame) -> Self:
        parts = vars(self)
        rows = respelled(pd.concat(parts.values(), ignore_index=True), tests)
        ends = pd.Series(map(len, parts.values())).cumsum().tolist()
        return type(self)(*(rows.iloc[a:b] for a, b in zip([0, *ends], ends, strict=False)))

    def log(self) -> pd.DataFrame:
        if self.imported.empty and self.typed.empty:
            return no_events()
        return merged([self.imported[~among(self.imported, self.deleted)], self.typed])

    def without(self, events: pd.DataFrame) -> Self:
        return replace(
            self,
            typed=self.typed[~among(self.typed, events)],
            deleted=merged([self.deleted, self.imported[among(self.imported, events)]]),
        )
