"""Work stays through a reload and a change of mind, within the server's memory."""

import io

import pytest

from id3.concurrency import quietly
from id3.state.session import Session
from id3.state.store import KEPT_SECONDS, Store, memory_budget
from tests.data.workbooks import workbook
from tests.tables import sample

FILE = sample("Phone customers").to_csv(index=False).encode()


class Server:
    def __init__(self, budget):
        self.open_tabs, self.now = set(), 0
        self.store = Store(budget, self.open_tabs.__contains__, lambda: self.now)

    def visit(self, name):
        session = Session({}, self.store.room)
        self.open_tabs.add(name)
        self.store.add((name, "tab"), name, session)
        session.upload("mine.csv", io.BytesIO(FILE))
        self.now += 1
        return session

    def keeps(self, name):
        return self.store.find((name, "tab"), "a reload") is not None


@pytest.fixture
def server():
    """With room for two visitors' tables."""
    return Server(budget=int(2.6 * Server(10**12).visit("ann").size))


def test_only_the_same_browser_finds_a_tabs_work(server):
    session = server.visit("ann")
    assert server.store.find(("ann", "tab"), "a reload") is session
    assert server.store.find(("bob", "tab"), "a copied address") is None


def test_past_the_budget_an_upload_is_refused_and_the_others_carry_on(server):
    ann, bob, eve = map(server.visit, ("ann", "bob", "eve"))
    assert "no memory to spare" in eve.refusal and eve.state.name == "Iris"
    assert ann.state.name == bob.state.name == "mine.csv" and server.keeps("ann")
    ann.close("mine.csv")
    eve.upload("mine.csv", io.BytesIO(FILE))
    assert eve.state.name == "mine.csv"


def test_closed_tabs_go_first_the_oldest_before_the_others(server):
    for name in ("ann", "bob"):
        server.visit(name)
        server.open_tabs.remove(name)
    assert server.visit("eve").refusal is None
    assert (server.keeps("ann"), server.keeps("bob")) == (False, True)


def test_closed_tabs_expire_and_open_ones_do_not(server):
    server.visit("ann"), server.visit("bob")
    server.open_tabs.remove("ann")
    server.now += KEPT_SECONDS + 1
    server.store.sweep()
    assert (server.keeps("ann"), server.keeps("bob")) == (False, True)


def test_the_budget_follows_the_machine_unless_it_is_set(monkeypatch):
    assert 10**7 < memory_budget() < 10**14
    monkeypatch.setenv("ID3_EXPLORER_MEMORY_MB", "300")
    assert memory_budget() == 300_000_000


def test_choices_come_back_with_their_sheet_target_or_number_of_ranges():
    rows = [[n % 7, n % 3, n * n] for n in range(60)]
    session = Session({})
    content = workbook(
        "xlsx", Homes=[["a", "b", "price"], *rows], Other=[["p", "y"], [1, "x"], [2, "z"]]
    )
    session.upload("book.xlsx", io.BytesIO(content))
    state = session.state
    state.revise(ranges=True)
    state.revise(
        cuts=[10, 100],
        range_names=["cheap", "middle", "dear"],
        kinds={"a": "category"},
        use={"b": False},
    )
    chosen = state.table.ranges, state.table.features, state.table.columns["a"].kind
    for there, back in (
        ({"sheet": "Other"}, {"sheet": "Homes"}),
        ({"target": "b"}, {"target": "price"}),
        ({"ranges": False}, {"ranges": True}),
        ({"range_count": 4}, {"range_count": 3}),
    ):
        state.revise(**there)
        assert state.table.ranges != chosen[0] and state.grow(quietly)
        state.revise(**back)
        assert (state.table.ranges, state.table.features, state.table.columns["a"].kind) == chosen
    state.revise(range_count=5)
    assert state.table.ranges.names == ("cheap", "low", "middle", "high", "dear")


def test_reset_unfolds_the_picture():
    state = Session({}).state
    state.view.folds.fold(root := state.grow(quietly).nodes[0])
    state.reset()
    assert len(state.view.folds.drawn(root.tree, root)) == 17


def test_tuned_settings_come_back_with_their_target():
    state = Session({"table": "House prices"}).state
    state.settings.ask_for_tuning()
    state.follow_tuning()
    tuned = state.settings.current
    for ranges in (True, False):
        state.revise(ranges=ranges)
        state.follow_tuning()
    assert state.settings.current == tuned != state.start and state.settings.before_tuning
