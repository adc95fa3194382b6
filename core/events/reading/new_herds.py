"""Asks before a name in a file starts a herd, or is taken for one that has no name."""

from pathlib import PurePath

from ...records.choices import Question
from ...records.reader import Records
from ...records.values.tags import tag_key
from ...units import counted
from .herds import Tags, likeliest


def ask_about_new(
    started: list[str], known: list[str], tags: Tags, records: Records, saving: bool
) -> None:
    """Raises a `Question` if one of the `started` herds could be a `known` one.

    Unless the farm is `saving` them, that is only so where one of the two has no name.
    """
    strangers = [herd for herd in started if not _is_wanted(herd, known, records)]
    named = {*records.added["herd"].unique(), *records.events.get("herd", [])} - {""}
    # A file of many herds does not call any of them by two names.
    candidates = {herd: tags[herd] for herd in known if herd not in named or not strangers[1:]}
    for herd in strangers:
        sharing = {other: own for other, own in candidates.items() if own & tags[herd]}
        if "" in sharing or (sharing and not herd):
            raise _asked(_which_herd(herd, likeliest(tags[herd], candidates), records), records)
    if not (saving and known and strangers):
        return
    if strangers[1:] and "" not in strangers:
        listed = ", ".join([*strangers[:5], *["…"] * (len(strangers) > 5)])
        question = Question(
            f"{counted(len(strangers), 'herd')} in this upload are new to your farm: {listed}.",
            "new_herds",
            {True: "Start these herds"},
        )
    else:
        herd = min(strangers)
        offered = likeliest(tags[herd], {other: tags[other] for other in known})
        question = _which_herd(herd, offered, records)
    raise _asked(question, records)


def _is_wanted(herd: str, known: list[str], records: Records) -> bool:
    """Whether the user has said that it is a new herd."""
    # Naming a file does not say that a herd with only events and no name is another.
    untested_unnamed = "" in known and "" not in records.table["herd"].cat.categories
    for choices in (reading.choices for reading in records.readings):
        given = [*choices.herds.values(), *([] if untested_unnamed else [choices.herd_name])]
        if (choices.new_herds and herd) or tag_key(herd) in {tag_key(n) for n in given if n}:
            return True
    return False


def _which_herd(herd: str, offered: list[str], records: Records) -> Question:
    file = records.readings[-1].table.name
    if not herd:
        options = {other: f"Add it to {other}" for other in offered}
        options[PurePath(file).stem] = "It is another herd"
        return Question(f"{file} names no herd. Which herd is it?", "herd_name", options)
    return Question(
        f"“{herd}” is not yet a name of any of your herds. Which herd is it?",
        "herds",
        {((herd, other),): f"It is {other or 'my own herd'}" for other in offered}
        | {((herd, herd),): f"It is another herd: start {herd}"},
    )


def _asked(question: Question, records: Records) -> Question:
    question.files = [reading.table.name for reading in records.readings]
    return question
