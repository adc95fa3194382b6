"""The herd that a name in a file stands for."""

from collections.abc import Mapping

import pandas as pd

from ..choices import Choices
from ..values.tags import tag_key


class HerdNames:
    """Knows every name that has meant one of a farm's herds, and notes those that files use."""

    def __init__(self, known: Mapping[str, str] | None = None) -> None:
        """`known` has each such name, with its herd's name today."""
        self._known = {tag_key(name): herd for name, herd in (known or {}).items() if name}
        self.used: dict[str, str] = {}
        """Each name that was looked up, with what it was taken to mean."""

    def herd_of(self, name: str, choices: Choices) -> str:
        """A name that is neither known nor explained by the user stands for itself."""
        if name and name not in self.used:
            answers = {tag_key(written): herd for written, herd in choices.herds.items()}
            herd = answers.get(tag_key(name), name)
            self.used[name] = self._known.get(tag_key(name), self._known.get(tag_key(herd), herd))
        return self.used.get(name, "")

    def applied(self, rows: pd.DataFrame, choices: Choices) -> pd.DataFrame:
        """Rows that are ready to merge, each in the herd that its name stands for."""
        herds = {name: self.herd_of(name, choices) for name in rows["herd"].unique()}
        if all(name == herd for name, herd in herds.items()):
            return rows
        herd = rows["herd"].astype(str).map(herds).astype("category")
        return rows.assign(herd=herd, placed=rows["placed"] | (rows["herd"] != ""))
