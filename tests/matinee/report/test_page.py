from datetime import date

import pandas as pd
import pytest

from matinee.cleaning.findings import RowCounts
from matinee.household.viewing import describe_household
from matinee.reading.values import TRAILER
from matinee.report.sections.habits import pivot_rows
from matinee.report.sections.segment_map import bubbles
from matinee.report.wording import compact, length_of_time, percent
from matinee.segments.findings import Flow, SegmentFindings
from matinee.segments.portraits.findings import MapCell, SegmentMap


def test_the_lift_leads_the_findings(findings):
    top = findings.top()
    assert top[0].startswith("Personal lists beat trending")
    assert "Harbour Lights reached the most viewers: 250, or 25% of the audience." in top
    assert "98% of the log's rows were usable; 100 rows had to be left out." in top


@pytest.mark.parametrize("simulated", [True, False])
def test_only_a_simulated_sample_is_called_so(findings, simulated):
    assert ("simulated sample" in findings.page(simulated)) is simulated


def test_the_same_findings_give_the_same_page_with_no_date_of_writing(findings):
    assert findings.page() == findings.page()
    assert date.today().isoformat() not in findings.page()


def test_it_says_when_elbow_and_silhouette_disagree(findings):
    assert "disagree" not in findings.page()
    findings.segments.fitting.choice.best_silhouette = 5
    assert "disagree: the elbow is at 2, and the silhouette is best at 5" in findings.words()


def test_undefined_scores_are_not_zero(findings):
    found = findings.segments.fitting
    for scores in (found.best, *found.variants, *found.choice.curve):
        scores.silhouette = scores.calinski_harabasz = None
    assert "k-means++ 2 undefined undefined 0.020 70% 900 7" in findings.words()


def test_it_says_why_there_are_no_segments_and_what_was_left_out(findings):
    findings.log.missing_columns = ["duration", "genres"]
    findings.segments = SegmentFindings(
        left_out={"ft_probability": "The log has no durations."}, why_none="It is tiny."
    )
    text = findings.words()
    assert "There are no audience segments. It is tiny." in text
    assert "It gives no duration or genres" in text
    assert "The log has no durations. Left out for that reason: follow-through." in text


def test_a_title_with_few_viewers_is_named_only_to_a_household(findings):
    assert "Ten Viewers" in findings.page()
    assert "Nine Viewers" not in findings.page()
    findings.log.viewers = 10
    assert "Nine Viewers" in findings.page()


def test_a_pivot_withholds_small_cells_and_totals_its_columns(findings):
    found = findings.segments.segmentation
    assert [row.cells for row in pivot_rows(findings.segments.portraits.pivots[0], found.segments, 10)] == [
        [0, 0.25, 0.75],
        [0.7275, 0.25, None],
        [0.291, 0.25, 0.459],
    ]


def test_the_map_pools_thin_cells_and_drops_a_lone_viewer():
    cells = [MapCell(segment=1, x=x, y=0.5, viewers=viewers) for x, viewers in ((0.5, 9), (1.5, 3), (90.5, 1))]
    grid = SegmentMap(cell_width=1, cell_height=1, cells=cells)
    assert bubbles(grid, 10) == [MapCell(segment=1, x=0.75, y=0.5, viewers=12)]


def test_numbers_are_rounded_without_misleading():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [compact(value) for value in (-1e-17, 0.1 + 0.2, 250_000, 1_500_000)] == ["0", "0.3", "250k", "1.5M"]


def test_a_hundred_segments_with_long_titles_stay_under_3_mb(findings):
    found, ids = findings.segments, range(1, 101)
    segment, portrait = found.segmentation.segments[0], found.portraits.portraits[0]
    portrait.traits *= 3
    portrait.titles = portrait.genres = [portrait.titles[0].model_copy(update={"name": "<&>" * 10_000})] * 10
    found.segmentation.segments = [segment.model_copy(update={"segment": i}) for i in ids]
    found.segmentation.movement.earlier_names = dict.fromkeys(ids, segment.name)
    found.segmentation.movement.flows = [Flow(earlier=i, segment=j, viewers=10**6) for i in ids for j in ids]
    found.portraits.portraits = [portrait.model_copy(update={"segment": i}) for i in ids]
    found.portraits.pivots = [found.portraits.pivots[0].model_copy(update={"counts": [[10**6] * 3] * 100})] * 3
    found.portraits.map.cells = [MapCell(segment=i, x=16 * j, y=i, viewers=10**4) for i in ids for j in range(200)]
    assert len(findings.page().encode()) < 3_000_000


def test_a_length_of_time_is_in_the_unit_that_suits_it():
    assert [length_of_time(days) for days in (7, 1, 0.25, 1 / 32)] == ["7 days", "1 day", "6 hours", "45 minutes"]


def test_a_households_report_leads_with_its_viewing_and_has_no_lift(findings):
    plays = pd.DataFrame({"user_id": ["a"], "title": "Moss", "is_series": True, "time": pd.Timestamp(2024, 1, 5, 20)})
    assert 'id="backtest"' in findings.page()
    findings.household = describe_household(plays.assign(duration=7200.0), 600)
    page = findings.page()
    assert page.split('<ul class="findings">')[1].strip().startswith("<li><strong>2.0 hours</strong>")
    assert 'id="backtest"' not in page
    assert 'id="segments"' not in page


def test_trailers_are_not_called_unusable(findings):
    findings.log.rows = RowCounts(read=300, kept=90, rejected={TRAILER: 200, "exact repeat": 10}, repaired={})
    assert "90% of the log's other rows were usable; 10 rows had to be left out." in findings.page()
