"""Whether to rely on the forecast, in the manager's terms."""

from ..scc.trust import Doubt, Record, Trust
from ..units import counted

HEADLINES = {
    Trust.RELIABLE: "The forecast has been reliable in this herd.",
    Trust.WITH_CARE: "Use the forecast with care in this herd.",
    Trust.UNRELIABLE: "Do not rely on the forecast in this herd.",
    Trust.TOO_LITTLE: "There is too little history to check the forecast on this herd.",
}
DOUBTS = {
    Doubt.RANKING: "It has been poor at telling which cows turn red.",
    Doubt.RANGE: "Too many counts fell outside its range.",
    Doubt.MISSES: "It has missed by more than “same as last test” would.",
}
LEARNT_FROM_CATTLE = "The forecasts were learnt from cattle, and are untested on buffalo."
FEWEST_WATCHED = 10


def trust_in_words(record: Record) -> str:
    return " ".join([HEADLINES[record.trust], *map(DOUBTS.__getitem__, record.doubts)])


def watch_in_words(record: Record) -> str:
    """
    >>> watch_in_words(Record(Trust.RELIABLE, [], 900, (21, 50), (70, 700)))
    'Of 10 cows put on watch, 4 turned red (21/50); of 10 other low cows, 1 (70/700).'
    """
    (red, watched), (others_red, others) = record.watched, record.others
    if min(watched, others) < FEWEST_WATCHED:
        return f"That is from {counted(record.pairs, 'past forecast')}."
    return (
        f"Of 10 cows put on watch, {10 * red / watched:.0f} turned red ({red:,}/{watched:,}); of "
        "10 "
        f"other low cows, {10 * others_red / others:.0f} ({others_red:,}/{others:,})."
    )
