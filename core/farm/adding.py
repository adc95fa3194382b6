"""Reads an upload beside a farm. A herd is never started, or joined under a new name, unasked."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from ..events.ledger import Ledger
from ..events.reading.files import with_events
from ..events.reading.herds import Tags, tags_by_herd
from ..events.reading.new_herds import ask_about_new
from ..events.rows import respelled, with_herds_as
from ..records.merging.herd_names import HerdNames
from ..records.opening import Upload
from ..records.reader import Records, read_records
from .farm import Farm


class Addition(NamedTuple):
    records: Records
    farm: Farm
    """The farm with the upload's tests, and without its events."""
    names: Mapping[str, str]
    """Each name that the files used for a herd, with the herd that it meant."""


def read_beside(farm: Farm, upload: Upload, *, saving: bool, milk_matters: bool) -> Addition:
    """Raises a `Question` where a file has two plausible readings.

    Unless it is `saving`, a new name starts a herd wherever no herd is without one.
    `milk_matters` is as for `with_events`.
    """
    names = HerdNames({name: herd.name for herd in farm.roster for name in herd.names})
    records = read_records(upload, farm.tests, names)
    if records.unnamed_became:
        farm = _with_unnamed_as(farm, records.unnamed_became)
    known = farm.all_herds
    started = [herd for herd in records.table["herd"].cat.categories if herd not in known]
    tags: Tags = {}
    if upload.event_tables or (known and started):
        tags = {herd: set() for herd in known} | tags_by_herd(records.table, farm.events)
        ask_about_new(started, known, tags, records, saving)
    records = with_events(records, upload, tags, names, saving=saving, milk_matters=milk_matters)

    ledger = Ledger(respelled(farm.ledger.rows, records.table))
    together = respelled(pd.concat([ledger.rows[["herd", "cow"]], records.events]), records.table)
    events = records.events.assign(cow=together["cow"].array[len(ledger.rows) :])
    farm = replace(farm, tests=records.table, ledger=ledger)
    return Addition(replace(records, events=events), farm, names.used)


def _with_unnamed_as(farm: Farm, name: str) -> Farm:
    moved = {"": name}
    return replace(
        farm,
        tests=farm.tests.assign(herd=farm.tests["herd"].cat.rename_categories(moved)),
        events=with_herds_as(farm.events, moved),
        ledger=Ledger(with_herds_as(farm.ledger.rows, moved)),
        roster=[replace(herd, name=herd.name or name) for herd in farm.roster],
    )
