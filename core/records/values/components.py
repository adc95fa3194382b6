"""Fat, protein and lactose in percent, and urea in mg/dL, however the file wrote them."""

import re

import numpy as np

from ...units import Floats
from ..text.headers import stated_unit
from ..text.numbers import typical
from ..text.vocabulary import WORDS, plain, words_of
from .reading import Reading

UREA_PER_NITROGEN = 2.14
MG_DL_PER = {"mg/dl": 1.0, "mg/l": 0.1, "mmol/l": 6.0, "percent": 1000.0, "g/kg": 100.0}
_NITROGEN = re.compile("氮|" + "|".join(rf"\b{word}\b" for word in WORDS["nitrogen"]))


def convert_component(reading: Reading, name: str) -> None:
    header, values = reading.table.fields[name], reading[name]
    if name == "urea":
        factor, unit = _urea_factor(header, values), "mg/dL of urea"
    else:
        factor, unit = _percent_factor(header, values), "percent"
    if factor != 1 and not np.isnan(example := typical(values)):
        reading.values[name] = values * factor
        reading.notes.append(
            f"“{header}” was converted to {unit}: {example:.4g} became {example * factor:.4g}."
        )


def _percent_factor(header: str, values: Floats) -> float:
    if stated_unit(header) == "g/kg" and typical(values) > 12:
        return 0.1
    if np.count_nonzero(values > 0) < 3:
        return 1
    # A herd's median lies between 1.5% and 15% for all three, so only one power of ten fits.
    power = np.floor(np.log10(typical(values) / 1.5))
    return float(10**-power) if power in (-2, 1, 2) else 1


def _urea_factor(header: str, values: Floats) -> float:
    nitrogen = _NITROGEN.search(" ".join(words_of(plain(header))))
    unit, median = stated_unit(header), typical(values)
    if unit not in MG_DL_PER or (unit == "percent" and median > 1):
        enough = np.count_nonzero(values > 0) >= 3
        # Herds average 15 to 45 mg/dL, which is 2.5 to 7.5 mmol/L.
        by_size = {
            "mg/l": median > 70,
            "percent": median < 0.1,
            "mmol/l": median < 8 and not nitrogen,
        }
        unit = next((unit for unit, fits in by_size.items() if fits and enough), "mg/dl")
    # A millimole is a millimole, whether it is counted as urea or by its nitrogen.
    return MG_DL_PER[unit] * (UREA_PER_NITROGEN if nitrogen and unit != "mmol/l" else 1)
