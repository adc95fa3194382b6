"""One spelling for each tag and herd name."""

import numpy as np
import pandas as pd

from ...units import Ints
from ..values.tags import tag_key


def tag_numbers(tags: pd.Series) -> Ints:
    """A number for each category's `tag_key`."""
    keys = np.array(list(map(tag_key, tags.cat.categories.tolist())), object)
    numbers: Ints = pd.factorize(keys)[0]
    return numbers


def respelled(rows: pd.DataFrame, field: str, keys: Ints) -> pd.Series:
    """Of two spellings, the farm's own stays, then the one with its zeros, then the earlier."""
    tags = rows[field]
    if len(set(keys.tolist())) == len(keys):
        return tags
    key = keys[tags.cat.codes]
    within = rows["herd"].cat.codes.to_numpy(np.int64) if field == "cow" else 0
    zeros = np.array([len(tag) * tag.isdecimal() for tag in tags.cat.categories.tolist()])
    found = pd.DataFrame(
        {
            "who": within * (key.max() + 1) + key,
            "spelling": tags.cat.codes,
            "unsaved": ~rows["saved"],
            "fewer_zeros": -zeros[tags.cat.codes],
            **rows[["test_date", "file", "part", "scc"]],
        }
    )
    best = found.sort_values(["unsaved", "fewer_zeros", "test_date", "spelling"])
    spelling = found["who"].map(best.groupby("who")["spelling"].first())
    if field == "cow":
        # Two spellings with different counts in one file's list for one day are two cows.
        listed = found.groupby(["who", "file", "test_date", "part"], observed=True)
        apart = (listed[["spelling", "scc"]].nunique(dropna=False) > 1).all(axis=1)
        spelling = spelling.mask(
            found["who"].isin(apart[apart].index.get_level_values("who")), found["spelling"]
        )
    return pd.Series(pd.Categorical.from_codes(spelling, tags.cat.categories), rows.index)
