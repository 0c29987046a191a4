from analysis.examples.tumours import simulate_tumours


def test_the_seed_decides_the_study_and_the_study_says_it_is_simulated():
    first, again, other = (simulate_tumours(seed) for seed in (0, 0, 1))
    assert first.tables["expression"].equals(again.tables["expression"])
    assert not first.tables["expression"].equals(other.tables["expression"])
    assert "Simulated" in first.title
    assert first.tables["annotations"]["sample"].tolist() == list(first.tables["expression"])[2:]
