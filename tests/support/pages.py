"""Reading a report that is open in a browser."""


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def matching(page):
    return int(page.text_content("#rules [role=status]").rpartition(" ")[2])


def has_dots(page, count):
    from playwright.sync_api import expect

    expect(page.locator("#scatter .point")).to_have_count(count, timeout=30_000)
