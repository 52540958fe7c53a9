"""Baskets in shorthand, and seeded receipts with every column that an option of `rules` can name."""

from support.analysis_oracle import Row

PLACES = {
    "ale": ("beer", "drinks"),
    "bock": ("beer", "drinks"),
    "cola": ("other", "drinks"),
    "dates": ("other", "food"),
    "eggs": ("fresh", "food"),
    "figs": (None, "food"),
}


def receipts(rng):
    """Two tastes that rarely mix, items that go together, repeats, gaps, and stores of unequal size."""
    made = []
    for basket in range(rng.randint(90, 150)):
        store = rng.choice(["north"] * 9 + ["south"] * 6 + ["tiny", None])
        items = {item for item in PLACES if rng.random() < 0.15}
        items |= rng.choice([{"ale"}, {"ale", "dates"}, {"ale", "dates", "eggs"}, {"bock"}, {"bock", "figs"}])
        buyer = rng.choice([None, *range(25)])
        for item in [*sorted(items), rng.choice(sorted(items))]:
            name = rng.choice([item.upper()] * 3 + [item.title(), None]) if item != "cola" else None
            money = rng.choice([None, 1, 2, 7]), rng.choice([0.1, 2.55, 30.0])
            made.append(Row(basket, item, *PLACES[item], name, store, *money, buyer))
    return made


def baskets(text):
    """baskets("ab c") is {a, b} and {c}."""
    return [list(word) for word in text.split()]
