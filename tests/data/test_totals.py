"""Sums are not examples, and examples are not sums."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables import lines, overrule, read

EAST = [f"East,{'pq'[n % 2]},{40 + n * n}" for n in range(6)]  # 295 in all
WEST = [f"West,{'pq'[n % 2]},{70 + n * 3}" for n in range(6)]  # 465


@pytest.mark.parametrize(
    "rows",
    [
        [*EAST, *WEST, ",,760"],
        [*EAST, *WEST, "Yhteensä,,760"],
        [*EAST, *WEST, "Jumla,zote,760", "", "Source: our till"],
        [*EAST, *WEST, "Total takings,,999"],
        [*EAST, *WEST, "Razem,,760", "Średnia,,63.3", "Maks,,85"],
        [*EAST, *WEST, "Mean,,63.3", "SD,,15"],
        ["Razem,,760", *EAST, *WEST],
        [*EAST, "Razem,,295", *WEST, "Razem,,465"],
        [*EAST, "East,,295", *WEST, "West,,465", "Ogółem,,760"],
        [*EAST, "East,Total,295", *WEST, "West,Total,465", "Grand Total,,760"],
        [*EAST, "Subtotal,,300", *WEST, "Subtotal,,500", "Total,,800"],
    ],
)
def test_totals_are_skipped_in_any_language(rows):
    table = read(lines("shop,kind,takings", *rows), target="kind")
    assert table.frame["takings"].sum() == 760 and len(table.frame) == 12
    assert any("total" in note.text and note.offer for note in table.decisions)


def test_a_short_table_where_two_columns_add_up():
    rows = ["A,101,12", "B,204,23", "C,303,34", "D,152,11"]
    assert len(read(lines("land,sales,gain", *rows, "Razem,760,80")).frame) == 4


def test_a_firm_called_total_keeps_the_firms_after_it():
    rows = ["Shell,5,1", "Eni,9,0", "Repsol,4,1", "Total,7,0", "Equinor,8,1"]
    assert len(read(lines("firm,wells,y", *rows)).frame) == 5


def test_a_total_can_be_kept():
    assert len(overrule(read(lines("a,b,c", *EAST, ",,295")), "a total").frame) == 7


@pytest.mark.parametrize(
    "rows",
    [
        [f"{n % 3 + 1},{n % 3 * 10 + 10},{n % 2}" for n in range(18)],
        [f"{2**n // 2 or 1},x,{'AB'[n % 2]}" for n in range(12)],
        [f"{'Total' if n % 2 else 'Partial'},{n},{'AB'[n % 3 > 0]}" for n in range(12)],
    ],
    ids=["1 2 3", "doubling", "a category"],
)
def test_rows_that_only_happen_to_add_up_are_kept(rows):
    assert len(read(lines("a,b,y", *rows)).frame) == len(rows)


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.integers(8, 30), st.sampled_from([2, 3, 6]))
def test_small_numbers_with_blanks_are_never_totals(seed, rows, values):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.integers(values, size=(rows, 3))).add_prefix("q").astype("Int64")
    frame = frame.mask(random.random(frame.shape) < 0.2).assign(y=np.resize([*"AB"], rows))
    assert len(read(frame.to_csv(index=False)).frame) == rows
