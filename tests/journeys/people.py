"""People at a browser, who find each next step by what the page says."""

from playwright.sync_api import expect

PASSWORD = "correct horse"
EVIDENCE = "https://example.org/manual"


class Person:
    def __init__(self, page, url):
        self.page, self.complaints = page, []
        # A breach of the Content-Security-Policy shows here, as does a missing file.
        page.on("console", lambda message: message.type == "error" and self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.goto(url)

    def click(self, *names, within=None):
        for name in names:
            area = within or self.page
            area.get_by_role("link", name=name).or_(area.get_by_role("button", name=name)).first.click()
            self.page.wait_for_load_state()

    def fill(self, fields):
        for label, text in fields.items():
            self.page.get_by_role("textbox", name=label).first.fill(text)

    def choose(self, fields):
        for label, option in fields.items():
            self.page.get_by_role("combobox", name=label).first.select_option(label=option)

    def upload(self, label, content):
        file = {"name": "report.json", "mimeType": "application/json", "buffer": content}
        self.page.get_by_label(label).first.set_input_files(file)

    def reads(self, *passages):
        for passage in passages:
            expect(self.page.locator("body")).to_contain_text(passage, use_inner_text=True, timeout=20_000)

    def does_not_read(self, passage):
        assert passage not in self.page.content()

    def go_to(self, section):
        self.click(section, within=self.page.get_by_role("navigation", name="Sections"))

    def sign_in(self, username, password=PASSWORD):
        self.click("Staff sign-in")
        self.fill({"Username": username, "Password": password})
        self.click("Log in")
        return self

    def answer(self, title, answer, note):
        item = self.page.get_by_role("group", name=title, exact=True)
        item.get_by_role("radio", name=answer, exact=True).check()
        item.get_by_label("Note").fill(note)
        if answer == "Yes":
            item.get_by_label("Evidence link").first.fill(EVIDENCE)

    def submit_answers(self):
        self.click("Review and submit")
        self.click("Submit my answers")
        self.reads("Your answers are submitted")

    def sees_ranking(self, *rows):
        self.go_to("Ranking")
        expect(self.page.locator(".heat-map").locator(".who, td.overall")).to_have_text(
            [cell for row in rows for cell in row]
        )
