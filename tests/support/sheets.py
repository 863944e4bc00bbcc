"""Working on a sheet in a browser, as a student would."""


def open_sheet(page, folder, name):
    page.goto((folder / "handout" / f"{name}.html").as_uri())
    return page


def fill(page, answers):
    """A choice is given by its letter, with or without its text."""
    for label, answer in answers.items():
        field = page.locator(f"[name='{label}']")
        if field.count() > 1:
            field.nth(ord(answer[0]) - ord("A")).check()
        else:
            field.fill(answer)


def saved(page, folder):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def copied(page):
    """What the clipboard holds after the button is pressed."""
    page.click("#copy")
    page.wait_for_selector("#status:has-text('Copied.')")
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'elsewhere'}))")
    page.press("#elsewhere", "ControlOrMeta+v")
    return page.input_value("#elsewhere")


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
