"""A small methodology with questions, and a reader who takes its quiz in Chromium."""

import json

from playwright.sync_api import expect

from tests.factories import make_version

ITEMS = ["a.1", "a.2", "b.1", "b.2", "c.1", "c.2"]
KEY = "trustindex.selfcheck"
KEYS = {"Y": "1", "N": "2", "?": "3"}


def publish_quiz(label="1.0", items=ITEMS, reworded=(), axes=3):
    questions = [
        {
            "item": item,
            "question": f"Does it {'really ' if item in reworded else ''}do {item}?",
            "advice": f"Mend {item}.",
        }
        for item in items
    ]
    return make_version(label, axes=axes, selfcheck=questions)


class Reader:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.errors = []
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))

    def arrive(self):
        self.page.goto(self.url)
        return self

    def start(self, name=""):
        self.page.get_by_label("Which agent are you checking?").fill(name)
        self.page.keyboard.press("Enter")

    def answer(self, marks):
        """`marks` has a Y, N or ? for each question."""
        self.page.keyboard.type("".join(KEYS[mark] for mark in marks))

    def take(self, name, marks):
        self.start(name)
        self.answer(marks)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def is_asked(self, text):
        expect(self.page.locator("fieldset:visible")).to_contain_text([text])

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(f"{selector}:visible").all_inner_texts()]

    def marks(self):
        """The answers that the result shows."""
        symbols = {"Yes": "Y", "No": "N", "Not sure": "?", "No answer": "-"}
        return "".join(symbols[text] for text in self.texts("[data-own-answer]"))

    def names(self):
        return self.texts("#checks [data-slot=name]")

    def storage(self):
        return self.page.evaluate("({...localStorage})")

    def stored(self):
        return json.loads(self.storage()[KEY])

    def plant(self, text):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
        self.page.reload()

    def share(self):
        self.press("Share by link")
        return self.page.get_by_label("Link to this result").input_value()

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path().read_bytes()

    def load(self, content):
        with self.page.expect_file_chooser() as chooser:
            self.press("Load a file")
        chooser.value.set_files({"name": "checks.json", "mimeType": "application/json", "buffer": content})
