import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import RuleError
from rules.rank_text import parse_rank, parse_score
from rules.ranks import LADDER, MAX_SCORE, Rank, rank_of, shifted_score

TABLE_1 = [
    ("Shift 0", "Sh 0", 0, 0, 0),
    ("Feeble", "Fe", 2, 1, 2),
    ("Poor", "Pr", 4, 3, 4),
    ("Typical", "Ty", 6, 5, 7),
    ("Good", "Gd", 10, 8, 15),
    ("Excellent", "Ex", 20, 16, 25),
    ("Remarkable", "Rm", 30, 26, 35),
    ("Incredible", "In", 40, 36, 45),
    ("Amazing", "Am", 50, 46, 62),
    ("Monstrous", "Mn", 75, 63, 87),
    ("Unearthly", "Un", 100, 88, 125),
    ("Shift X", "Sh X", 150, 126, 175),
    ("Shift Y", "Sh Y", 200, 176, 350),
    ("Shift Z", "Sh Z", 500, 351, 999),
    ("Class 1000", "Cl 1k", 1000, 1000, 2999),
    ("Class 3000", "Cl 3k", 3000, 3000, 4999),
    ("Class 5000", "Cl 5k", 5000, 5000, 99999),
]


@pytest.mark.parametrize(("name", "short", "standard", "lowest", "highest"), TABLE_1)
def test_each_rank_has_the_books_number_and_range(name, short, standard, lowest, highest):
    rank = rank_of(standard)
    assert (rank.label, rank.abbreviation, rank.standard) == (name, short, standard)
    assert rank_of(lowest) is rank_of(highest) is parse_rank(name) is parse_rank(short) is rank


def test_there_are_twenty_ranks_besides_beyond():
    assert len(Rank) == 20 + 1


@pytest.mark.parametrize(
    ("start", "columns", "end"),
    [
        (Rank.GOOD, 1, Rank.EXCELLENT),
        (Rank.GOOD, -1, Rank.TYPICAL),
        (Rank.POOR, -6, Rank.SHIFT_0),
        (Rank.SHIFT_Y, 4, Rank.SHIFT_Z),
        (Rank.CLASS_1000, -2, Rank.CLASS_1000),
        (Rank.BEYOND, -1, Rank.BEYOND),
        (Rank.SHIFT_B, 3, Rank.SHIFT_B),
    ],
)
def test_shifts_stop_at_shift_0_and_shift_z(start, columns, end):
    assert start.shifted(columns) is end


def test_a_score_is_kept_as_typed_until_it_is_shifted():
    assert [shifted_score(21, columns) for columns in (-1, 0, 1)] == [10, 21, 30]


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("Ex", 20),
        ("  eXcellent ", 20),
        ("Exc.", 20),
        ("21", 21),
        ("Ex (16)", 16),
        ("Ex16", 16),
        ("Ex-20", 20),
        ("20 Exc", 20),
        ("8 (Good)", 8),
        ("Shift-X", 150),
        ("ShX 160", 160),
        ("Shift 0", 0),
        ("Shift 0 (0)", 0),
        ("Class 1,000", 1000),
        ("CL3000", 3000),
        ("Class 1000 (1500)", 1500),
        ("３０", 30),
    ],
)
def test_ranks_are_read_as_people_write_them(text, score):
    assert parse_score(text) == score


@pytest.mark.parametrize(
    "text", ["", "Superb", "-4", "2.5", "Ex (30)", "Shift A", "1000001", "Ex Rm", "9" * 5000]
)
def test_what_is_no_score_is_refused(text):
    with pytest.raises(RuleError):
        parse_score(text)


@pytest.mark.parametrize("text", ["-20", "−20", "Shift 0 (-20)", "Ex (-20)"])
def test_popularity_may_be_negative(text):
    assert parse_score(text, signed=True) == -20


@given(st.integers(0, MAX_SCORE) | st.integers(0, 200))
def test_a_written_score_reads_back(score):
    rank = rank_of(score)
    assert score in rank.numbers
    assert parse_score(f"{rank.abbreviation} ({score})") == parse_score(f"{score} {rank.label}")
    assert parse_score(f"{rank.label} {score}") == score


@given(st.text(max_size=50) | st.from_regex(r"[A-Za-z]{1,3}[ .(-]{0,2}[0-9]{0,4}", fullmatch=True))
def test_any_text_gives_a_rank_or_a_refusal(text):
    try:
        outcome = parse_rank(text)
    except RuleError as error:
        outcome = error
    assert isinstance(outcome, Rank | RuleError)


@given(st.sampled_from(LADDER), st.integers(-20, 20))
def test_one_more_column_never_lowers_a_rank(rank, columns):
    assert 0 <= rank.shifted(columns + 1) - rank.shifted(columns) <= 1
