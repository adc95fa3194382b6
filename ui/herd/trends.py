"""What is wrong with the herd: the diagnosis, and each figure against its target."""

import streamlit as st

from core.herd.verdicts import Verdict
from core.report import figure_words
from core.report.herd_words import calvings_in_words, red_in_words, splits_in_words
from core.report.month import Month
from core.report.tank_words import loss_in_words
from core.report.trend_charts import Chart, trend_charts

from ..events.log import show_case_figures
from ..settings.drawer import Section, settings_button
from ..widgets.tables import plain_table

BADGES = {
    Verdict.WORSE: ":red-badge[■ {}]",
    Verdict.NEAR: ":orange-badge[▲ {}]",
    Verdict.BETTER: ":green-badge[● {}]",
    Verdict.TOO_FEW: ":gray-badge[○ {}]",
}


def show_trends(month: Month) -> None:
    review, (headline, grounds) = month.review, figure_words.diagnosis(month)
    st.header(headline, anchor=False)
    worst = month.verdicts.index[month.verdicts["verdict"] == Verdict.WORSE][:1]
    st.markdown(" ".join([grounds, *(f"**{figure_words.checks_in_words(f)}**" for f in worst)]))
    with st.grid(3, min_column_width=290):
        for chart in trend_charts(month):
            _card(chart)
    with st.container(horizontal=True, vertical_alignment="center"):
        notes = [
            figure_words.targets_in_words(month),
            calvings_in_words(review),
            loss_in_words(month),
        ]
        st.caption(" ".join(["The dashed line is the target.", *notes]), width="stretch")
        settings_button("Change the targets", Section.TARGETS)
    if standing := figure_words.standing_in_words(month):
        st.header("Among your other herds", anchor=False)
        st.markdown(standing)
        plain_table(figure_words.standing_table(month), "This herd's place among the others")
    st.header("Cases and cultures", anchor=False)
    show_case_figures(review.case_figures, month.verdicts)
    _where_the_red_cows_are(month)


def _card(chart: Chart) -> None:
    with st.container(border=True, gap="xsmall", height="stretch"):
        badge = BADGES[chart.verdict].format(chart.verdict_words) if chart.verdict else ""
        rule = figure_words.FIGURE_WORDS[chart.figure].rule if chart.figure else None
        st.markdown(
            f"**{chart.title}** {badge}  \n:small[{chart.summary}]",
            help=rule and f"Counted as: {rule}.",
        )
        st.image(chart.svg, width="stretch", alt=f"{chart.title} over twelve months")
        if chart.figure and chart.verdict == Verdict.WORSE:
            st.caption(figure_words.checks_in_words(chart.figure))


def _where_the_red_cows_are(month: Month) -> None:
    if splits := splits_in_words(month.review):
        st.header("Where the red cows are", anchor=False)
        with st.grid(3, min_column_width=240):
            for split in splits:
                plain_table(split, f"Red cows by {split.columns[0].lower()}")
    with st.expander("Every figure at the latest test"):
        shown = {
            "name": "Figure",
            "rate": "Your herd",
            "rule": "Counted as",
            "reference": "Reference",
        }
        latest = figure_words.figure_table(month)[list(shown)].rename(columns=shown)
        plain_table(latest.loc[:, (latest != "").any()], "The herd's figures at the latest test")
        st.caption(f"Here, high is {red_in_words(month.review.bands)}.")
