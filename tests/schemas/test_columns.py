import pandas as pd
import pytest

from schemas.columns import BrokenTable
from schemas.log import VIEWERS
from schemas.rows import REJECTIONS
from tasks.work import Work


def test_a_table_that_breaks_its_schema_is_not_stored_and_names_no_viewer(tmp_path):
    frame = pd.DataFrame({"user_id": ["secret"] * 1000, "key": ["secret"] * 1000})
    with pytest.raises(BrokenTable, match=r"viewers.*key") as caught:
        Work(tmp_path).save(frame, VIEWERS)
    assert "secret" not in str(caught.value)
    assert not list(tmp_path.rglob("*.parquet"))


@pytest.mark.parametrize("reason", [pd.Categorical(["late", None]), ["late", "early"]])
def test_a_categorical_column_is_checked_for_gaps_and_type(tmp_path, reason):
    with pytest.raises(BrokenTable, match="reason"):
        Work(tmp_path).save(pd.DataFrame({"row": [0, 1], "reason": reason}), REJECTIONS)
