from matinee.simulate import simulate


def test_the_seed_decides_the_log():
    assert simulate(50, seed=1)[0].equals(simulate(50, seed=1)[0])
    assert not simulate(50, seed=1)[0].equals(simulate(50, seed=2)[0])


def test_a_viewers_commonest_first_genre_is_their_planted_taste():
    log, truth = simulate(300)
    commonest = log.genres.str.split(", ").str[0].groupby(log.user_id).agg(lambda genres: genres.mode()[0])
    assert (commonest == truth.set_index("user_id").taste).mean() > 0.9


def test_each_fault_appears_only_when_asked_for():
    def faults(log):
        remade = log.groupby("title").movie_id.nunique() > 1
        return [found.any() for found in (log.duration < 0, log.duplicated(), log.genres == "NOT AVAILABLE", remade)]

    assert not any(faults(simulate(500)[0]))
    assert all(faults(simulate(500, dirt=0.01)[0]))
