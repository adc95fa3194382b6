"""The model picker, and the Models tab: the paper's six networks on the user's own herd."""

from functools import partial
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from core.farm.farm import SHIPPED_FORECASTERS
from core.progress import Progress
from core.scc.bands import Bands
from core.scc.bp.forecaster import BpForecaster
from core.scc.forecaster import Forecaster, GruForecaster

from ..farm.own_model import OwnModel
from ..server.hosting import hosting
from ..state import tab
from ..widgets.background import SCC_PAGE, train_on_request
from ..widgets.charts import SCC_UNIT
from . import contest_charts

if TYPE_CHECKING:
    from core.scc.bp.contest import Contest

SHIPPED = {None: GruForecaster.name, "tbeso-bp": "TBESO-BP (ready-trained)"}
own_model = OwnModel("scc", BpForecaster.from_file)


def current_model() -> Forecaster:
    return own_model.in_use(SHIPPED_FORECASTERS)


def show_models(table: pd.DataFrame, source: tuple[object, ...], bands: Bands) -> None:
    """`source` is what the table was made from: unlike the table, it outlasts a reload."""
    own_model.pick(SHIPPED)
    st.markdown(
        "You do not need to train anything. To compare, this trains the six networks of the "
        "TBESO-BP paper on this herd's earlier months and tests them on its latest."
    )
    raw = st.toggle(
        "Train on raw counts, as the paper does",
        help="The default, their logarithm, forecasts better.",
        **tab.widget("scc_raw_target"),
    )
    contest = train_on_request(
        SCC_PAGE, "Train the six models", (*source, raw), partial(_run, table, raw)
    )
    if contest:
        _ranking(contest)
        names = contest.ranking.index.intersection(contest.models, sort=False)
        # Another winner starts the choice afresh, so that a new result opens on its best model.
        name = st.selectbox(
            "Look closer at", names, width=230, **tab.widget(f"scc_shown_{names[0]}")
        )
        own_model.offer(contest.models[name])
        contest_charts.show(contest, name, bands)
    own_model.loader()


def _run(table: pd.DataFrame, raw_target: bool, progress: Progress) -> "Contest":
    from core.scc.bp.contest import run_contest

    return run_contest(
        table, raw_target=raw_target, most_pairs=hosting().training_rows, progress=progress
    )


def _ranking(contest: "Contest") -> None:
    ranking = contest.ranking
    best, *tied = ranking.index[ranking["within_noise"]]
    noise = f"Within noise of it: {', '.join(tied)}." if tied else "Its lead is more than noise."
    st.markdown(
        f"**{best}** missed least, on {len(contest.actual):,} forecasts made from "
        f"{contest.tested_from:%d %b %Y} on. {noise}"
    )
    number = st.column_config.NumberColumn
    st.dataframe(
        ranking.assign(mape=100 * ranking["mape"]),
        column_order=["score_error", "within_noise", "r2", "mae", "rmse", "mape", "seconds"],
        column_config={
            "_index": "Model",
            "score_error": number(
                "Miss (linear score)",
                format="%.3f",
                help="Mean absolute error. 1 point is a doubling.",
            ),
            "within_noise": st.column_config.CheckboxColumn("As good as the best"),
            "r2": number("R²", format="%.2f"),
            "mae": number("MAE", format="%.0f"),
            "rmse": number("RMSE", format="%.0f"),
            "mape": number("MAPE", format="%.0f%%"),
            "seconds": number("Training", format="%.1f s"),
        },
        placeholder="",
        alt="The models, best first",
    )
    st.caption(
        f"R², MAE, RMSE and MAPE are the paper's measures, on counts in {SCC_UNIT}. "
        "A few very high counts sway them."
    )
