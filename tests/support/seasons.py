"""A year of a small shop's receipts, in which chosen things change."""

import random
from datetime import date

import pandas

HABITS = [("tea", "jam", 0.5), ("gin", "lime", 0.6), ("melon", "ham", 0.4)]


def receipts(seed, per_month=300, affinity=lambda month: 0.5, melons=lambda month: 1, growth="habit"):
    """`affinity` is how often tea brings jam, and `melons` multiplies their sales, in one of three ways."""
    rng, lines = random.Random(seed), []
    for month in range(1, 13):
        times, baskets = melons(month), []
        for _ in range(per_month):
            basket = {item for item in ("jam", "lime", "ham", "milk") if rng.random() < 0.15} | {"bag"}
            for item, other, chance in HABITS:
                if rng.random() < 0.12 * (times if item == "melon" and growth == "habit" else 1):
                    is_paired = rng.random() < (affinity(month) if item == "tea" else chance)
                    basket |= {item, other} if is_paired else {item}
            if growth == "anyone" and rng.random() < 0.12 * (times - 1) / 0.88:
                basket.add("melon")
            baskets.append(basket)
        baskets += [{"melon", "bag"}] * round(0.12 * per_month * (times - 1) * (growth == "alone"))
        for number, basket in enumerate(baskets):
            day = date(2024, month, rng.randint(1, 28))
            lines += [(month * 100_000 + number, item, day) for item in sorted(basket)]
    return pandas.DataFrame(lines, columns=["receipt", "product", "day"])


COLUMNS = {"basket": "receipt", "item": "product", "time": "day"}
MINING = COLUMNS | {"exclude_item": "bag", "min_confidence": 0.1, "min_support": "0.5%"}
