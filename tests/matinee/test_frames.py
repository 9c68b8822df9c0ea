import pandas as pd
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from matinee.frames import to_frame


@given(st.lists(st.lists(st.none() | st.text("ab", max_size=2), max_size=5), min_size=1, max_size=3))
def test_a_frame_equals_the_one_that_arrow_makes(chunks):
    texts = [pa.array(chunk, pa.string()) for chunk in chunks]
    coded = pa.chunked_array([text.dictionary_encode() for text in texts])
    table = pa.table({"coded": coded, "plain": pa.chunked_array(texts)})
    pd.testing.assert_frame_equal(to_frame(table), table.to_pandas(), check_categorical=len(coded.drop_null()) > 0)
