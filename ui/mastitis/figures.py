"""One cow's figures. It asks only for those that the model in use reads."""

from collections.abc import Mapping

import pandas as pd

from core.mastitis.model import CodeModel
from core.mastitis.typed import DOUBTFUL_COUNT, limits_of
from core.records.fields import COUNTS
from core.report.display import Display
from core.report.mastitis.names import input_label
from core.units import cells

from ..farm.open_herd import open_herd
from ..state.farm import current_farm
from ..widgets.charts import SCC_UNIT
from ..widgets.fields import Fields
from ..widgets.text import inert

PROMPTS = {
    "scc": f"SCC ({SCC_UNIT})",
    "previous_scc": "Last SCC (thousands)",
    "milk": "Milk today ({})",
    "usual_milk": "Usual milk ({} a day)",
    "dim": "Days in milk",
    "parity": "Lactation number",
    "fat": "Fat (%)",
    "protein": "Protein (%)",
    "lactose": "Lactose (%)",
}
YIELDS = ["milk", "usual_milk"]


def number_fields(model: CodeModel) -> list[str]:
    read = dict.fromkeys(["scc", *model.fields])
    return [*(name for name in PROMPTS if name in read), *(n for n in read if n not in PROMPTS)]


def prompt(name: str) -> str:
    return PROMPTS[name].format(_display().milk_symbol) if name in PROMPTS else input_label(name)


def _display() -> Display:
    return Display.of((farm := current_farm()).settings_of(open_herd(farm)))


def in_kg(typed: pd.DataFrame) -> pd.DataFrame:
    """Yields are typed in the user's own unit."""
    return typed.assign(**typed.filter(YIELDS).astype(float) * _display().kg_per_unit)


def ask_figure(fields: Fields, name: str, known: Mapping[str, float]) -> float | None:
    """None if it is blank, cannot be read or is in doubt. Milk comes back in kg."""
    per = 1 / _display().kg_per_unit if name in YIELDS else 1
    lowest, highest = limits_of(name)
    start = (
        round(known[name] * per, 1) / per if name in YIELDS and name in known else known.get(name)
    )
    problems = len(fields.problems)
    figure = fields.number(
        prompt(name) if name in PROMPTS else inert(prompt(name)),
        name,
        start,
        (lowest, DOUBTFUL_COUNT * 1000 if name in COUNTS else round(highest * per)),
        blank="For example 250, which is 250,000" if name == "scc" else "Unknown",
        per=per,
        width="stretch" if name == "scc" else 150,
    )
    if len(fields.problems) > problems:
        return None
    is_doubtful = name in COUNTS and figure and figure >= DOUBTFUL_COUNT and figure != start
    return _query(fields, name, figure, highest) if is_doubtful and figure else figure


def _query(fields: Fields, name: str, count: float, highest: float) -> float | None:
    """Ask about a count that was probably typed in cells/mL, and leave it out until answered."""
    meanings = {count / 1000: cells(count / 1000)} | (
        {count: cells(count)} if count <= highest else {}
    )
    question = f"Counts are typed in thousands. What does {count:,.10g} mean?"
    return fields.choice(f":orange[**{question}**]", f"{name}/{count}", None, meanings)
