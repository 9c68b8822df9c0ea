import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from matinee.titles.content import content_vectors, genre_vectors, shared_genres, word_vectors

TITLES = pd.DataFrame(
    {
        "title": [
            "The Red Sea (1996)",
            "Red Red Dawn 2 (1996)",
            "Sea, The",
            "Война и мир",
            "ВОЙНА",
            "東京物語",
            "東京",
        ],
        "genres": [
            "Drama, Crime, War, Noir",
            "Noir, War, Crime, Drama",
            "Drama, Crime",
            "Drama, War",
            "Drama",
            None,
            "War",
        ],
    },
    dtype="str",
)


def cosines(vectors):
    return (vectors @ vectors.T).toarray()


def test_words_and_genres_are_weighted_as_scikit_learn_weights_them():
    words = ["red sea", "red dawn", "sea", "война и мир", "война", "東 京 物 語", "東 京"]
    genres = TITLES["genres"].fillna("").str.replace(",", "")
    for vectors, texts in ((word_vectors(TITLES), words), (genre_vectors(TITLES), genres)):
        expected = TfidfVectorizer(analyzer=str.split).fit_transform(texts)
        np.testing.assert_allclose(cosines(vectors), cosines(expected), atol=1e-6)


def test_content_vectors_have_length_one_with_or_without_genres():
    np.testing.assert_allclose(cosines(content_vectors(TITLES)).diagonal(), 1, atol=1e-6)


def test_ids_are_not_words():
    ids = ["film-100", "film-200"]
    assert content_vectors(pd.DataFrame({"title": ids, "movie_id": ids, "genres": None}, dtype="str")).nnz == 0


def test_the_three_rarest_shared_genres_are_named():
    named = shared_genres(TITLES, np.array([0, 0, 5, 4, 0]), np.array([1, 2, 5, 6, 1]))
    assert list(named) == ["Noir, Crime, War", "Crime, Drama", "", "", "Noir, Crime, War"]
