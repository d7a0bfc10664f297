"""What a person does on many pages."""

# Of the accounts that a test makes for itself.
PASSWORD = "a long password"
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 900}


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_dice(page, faces):
    page.get_by_label("What your dice show").first.fill(faces)
    page.get_by_label("What your dice show").first.press("Enter")


def fill_knight(page, row, **values):
    for name, value in values.items():
        page.locator(f"[name=knights-{row}-{name}]").fill(value)
