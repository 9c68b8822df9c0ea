from itertools import pairwise

import pytest

from matinee.report.dendrogram import Branch, pruned
from matinee.report.sections.movement import NEW, OTHERS, diagram
from matinee.segments.findings import Flow
from matinee.segments.fitting import Dendrogram


def test_segments_that_are_no_better_than_chance_come_before_every_finding(findings):
    findings.segments.agreement.verdict = "no_structure"
    first, second, *_ = findings.top()
    assert first.startswith("The segments are no better than plays dealt to viewers at random.")
    assert second.startswith("Personal lists beat trending")
    assert "real habits" not in findings.words()


def test_real_segments_come_with_both_kappas(findings):
    assert "agreement of 0.31 (0 is chance, 1 is perfect), against 0.03 when" in findings.top()[1]
    assert "Silhouette is no evidence of real segments" in findings.words()


def test_with_too_few_viewers_it_cannot_tell(findings):
    agreement = findings.segments.agreement
    agreement.verdict, agreement.kappa, agreement.dealt_kappa = "too_few", None, None
    assert "cannot tell" in findings.top()[1]
    assert "kappa" not in findings.words()


def test_a_card_holds_its_segments_figures(findings):
    assert "1 Night owls 600 viewers 60% of viewers 80% of watch time 20% lapsed" in (
        text := findings.words("segments")
    )
    for part in ("Time of day: Night 75% 46%", "90 minutes 25 minutes", "Low Tide\xa02.4×", "Horror\xa01.6×"):
        assert part in text
    assert "watches at night Precision 91%, recall 74%" in text
    assert "1.50× trending (1.30 to 1.70), NDCG 0.150" in text
    assert "Follow-through" not in text
    assert "Follow-through" in findings.words("habits")


def test_without_durations_shares_are_of_plays(findings):
    findings.log.missing_columns = ["duration"]
    assert "80% of plays" in findings.words()
    assert "watch time" not in findings.words()


def test_unsegmented_viewers_are_mentioned_and_counted_in_the_shares(findings):
    findings.segments.segmentation.unsegmented = 200
    assert "200 viewers fitted none" in findings.words()
    assert "600 viewers 50% of viewers" in findings.words()


def test_a_colour_follows_the_id_and_not_the_rank(findings):
    cards = findings.page().split('<article class="card ')[1:]
    assert [card.split('"')[0] for card in cards] == ["colour-0", "colour-3"]


def test_movement_is_told_in_a_sentence(findings):
    assert (
        "Since 23 June 2019, 90% of viewers kept their segment and 90 moved; 90 viewers joined. "
        "The model was refitted, because a new fit was clearly better."
    ) in findings.top()
    assert "2 Browsers New viewers" in findings.words("movement")


@pytest.mark.parametrize("model", ["first", "kept", "better fit", "settings changed", "columns changed"])
def test_only_a_kept_model_has_a_challenger(findings, model):
    findings.segments.segmentation.model = model
    assert ("challenger, not the published model" in findings.words("clustering")) is (model == "kept")
    assert ("was kept" in findings.words("movement")) is (model == "kept")


def test_it_names_the_projection_and_the_variance_kept(findings):
    findings.segments.segmentation.projection = "pca"
    assert "(PCA) boils each viewer's habits down to 2 axes, keeping 45% of the variance" in findings.words()


def test_ribbons_carry_every_viewer_and_fill_their_bars_without_overlap():
    flows = [Flow(earlier=i, segment=j, viewers=10 * j + (i or 0)) for i in (None, *range(1, 20)) for j in range(1, 20)]
    drawn = diagram(flows)
    assert sum(ribbon.viewers for ribbon in drawn.ribbons) == sum(flow.viewers for flow in flows)
    assert [bar.key for bar in drawn.sources] == [*range(19, 7, -1), OTHERS, NEW]
    for bars, side in ((drawn.sources, "source"), (drawn.targets, "target")):
        assert all(upper.top + upper.height < lower.top for upper, lower in pairwise(bars))
        for bar in bars:
            own = [one for one in drawn.ribbons if getattr(one, side) == bar.key]
            tops = [getattr(one, f"{side}_top") for one in own]
            bottoms = [top + one.height for top, one in zip(tops, own, strict=True)]
            assert [*tops, bar.top + bar.height] == pytest.approx([bar.top, *bottoms])


def test_the_dendrogram_drops_a_small_leaf_and_pools_two_that_make_a_group():
    joins = [(0, 1, 1), (2, 4, 5), (5, 3, 90)]
    tree = Dendrogram(leaves=[6, 6, 50, 1], merges=[{"left": a, "right": b, "height": h} for a, b, h in joins], cut=3)
    assert pruned(tree, 10) == Branch(62, 5, (Branch(50), Branch(12)))
    assert pruned(tree, 1).height == 90


@pytest.mark.parametrize(("kappa", "loose"), [(0.13, True), (0.87, False)])
def test_a_low_agreement_is_called_loose(findings, kappa, loose):
    findings.segments.agreement.kappa = kappa
    assert ("but loosely" in findings.top()[1]) is loose


def test_many_lapsed_viewers_are_a_finding(findings):
    assert any(sentence.startswith("12% of the segments' viewers have lapsed") for sentence in findings.top())


def test_more_than_two_axes_get_a_chart_of_the_variance_kept(findings):
    assert "Variance kept" not in findings.words()
    findings.segments.segmentation.axes *= 2
    assert "Variance kept" in findings.words()
    assert "<title>75%</title>" in findings.page()
