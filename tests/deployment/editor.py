"""An editor at a running site, with no browser."""

import base64
import re

import requests
from bs4 import BeautifulSoup
from django_otp.oath import totp


class Editor(requests.Session):
    def __init__(self, root):
        super().__init__()
        self.root = root

    def open(self, path):
        response = self.get(self.root + path)
        response.raise_for_status()
        return BeautifulSoup(response.text, "html.parser")

    def submit(self, path, **fields):
        """Posts the page's hidden fields with these, and returns the path at which it ends up."""
        hidden = {
            each["name"]: each.get("value", "") for each in self.open(path).select("input[type=hidden]")
        }
        response = self.post(self.root + path, hidden | fields)
        response.raise_for_status()
        assert not BeautifulSoup(response.text, "html.parser").select(
            ".errorlist, .errornote, .messagelist .error"
        )
        return response.url.removeprefix(self.root)

    def sign_in(self, password):
        second_step = self.submit("/admin/login/", username="editor", password=password, next="/admin/")
        secret = self.open(second_step).select_one("#secret").text
        self.submit(second_step, code=f"{totp(base64.b32decode(secret)):06}")

    def grade_and_publish(self):
        """Answers Y to everything for the first agent on the list, whose name it returns."""
        start = self.open("/admin/desk/start/")
        choices = {
            name: start.select(f"[name={name}] option[value]:not([value=''])")[0]
            for name in ("agent", "version", "grader")
        }
        evaluation = self.submit(
            "/admin/desk/start/", **{name: option["value"] for name, option in choices.items()}
        )
        grading = self.open("/admin/").select_one("a[href*='/desk/assignments/']")["href"]
        items = [
            field["name"].removesuffix("-seen") for field in self.open(grading).select("input[name$='-seen']")
        ]
        answer = {"value": "Y", "url": "https://example.org/evidence", "archived": "", "confirmed": "on"}
        answers = {f"{item}-{name}": value for item in items for name, value in answer.items()}
        self.submit(self.submit(grading, review="", **answers))
        self.submit(f"/admin/desk/publish/?evaluations={re.search(r'[0-9]+', evaluation)[0]}")
        return choices["agent"].text
