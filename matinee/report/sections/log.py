"""What became of the log's rows, and what its missing columns cost."""

from collections import defaultdict

from matinee.cleaning.findings import LogFindings
from matinee.reading.values import TRAILER
from matinee.report.templating import Section, fill
from matinee.segments.portraits.words import feature_label


def section(log: LogFindings, left_out: dict[str, str]) -> Section:
    features_by_reason = defaultdict(list)
    for feature, reason in left_out.items():
        features_by_reason[reason].append(feature_label(feature).lower())
    return fill(
        "log",
        rows=log.rows,
        trailers=log.rows.rejected.get(TRAILER, 0),
        # No feature is made from ratings, so a log without them loses nothing.
        missing=[column for column in log.missing_columns if column != "rating"],
        left_out=left_out,
        features_by_reason=features_by_reason,
    )
