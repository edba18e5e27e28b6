"""What readers do, in a second browser. Selenium drives it, since Playwright needs a Firefox of its own."""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.conftest import skip_outside_ci
from tests.factories import make_evaluation
from tests.ledger.helpers import grow
from tests.ledger.tampering import rewind_to
from tests.ranking.stories import three_agents
from tests.selfcheck.quiz import publish_quiz

pytestmark = [pytest.mark.deployment, pytest.mark.django_db(transaction=True)]


class Reader:
    def __init__(self, driver, root):
        self.driver, self.root = driver, root
        self.wait = WebDriverWait(driver, 30, 0.1, [StaleElementReferenceException]).until

    def open(self, path):
        self.driver.get(self.root + path)

    def shown(self, selector):
        return [each for each in self.driver.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]

    def find(self, selector, text=""):
        matching = self.wait(lambda _: [each for each in self.shown(selector) if text in each.text])
        return matching[0]

    def sees(self, selector, texts):
        self.wait(
            lambda _: [each.text for each in self.shown(selector)] == texts, f"no {texts} in {selector}"
        )


@pytest.fixture(scope="module")
def firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        skip_outside_ci("it needs Firefox and geckodriver: run `source .ci/services` first")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@pytest.fixture
def reader(firefox, live_server):
    yield Reader(firefox, live_server.url)
    firefox.execute_script("localStorage.clear()")


def test_from_the_ranking_to_a_challenge(reader):
    three_agents()
    reader.open("/")
    reader.find("[id='sort-axis.b']").click()
    reader.sees(".who", ["Birch", "Ash", "Cedar"])
    reader.find("summary", "Weight the axes").click()
    reader.find("[name='w.b']").send_keys(Keys.END, Keys.BACKSPACE, "0")
    reader.sees("td.overall", ["0.0", "100.0", "50.0"])
    reader.driver.back()
    reader.sees("td.overall", ["50.0", "75.0", "25.0"])

    reader.find(".who", "Cedar").click()
    reader.find("[id='item-a.2'] a", "Challenge this").click()
    reader.find("[name=proposed][value=Y]").click()
    reader.find("[name=argument]").send_keys("The manual says so.")
    reader.find("main form button").click()
    reader.wait(lambda driver: "/challenges/" in driver.current_url)
    assert "The manual says so." in reader.find("main").text


def test_the_self_check_is_scored_and_kept(reader):
    make_evaluation("Ash", "YYYNNN", publish_quiz())
    reader.open("/selfcheck/")
    reader.find("#start input").send_keys("Mine", Keys.ENTER)
    for number, key in enumerate("112231", 1):
        reader.find("#position", f"{number} of 6")
        reader.driver.switch_to.active_element.send_keys(key)
    answers = ["Yes", "Yes", "No", "No", "Not sure", "Yes"]
    reader.sees("[data-own-answer]", answers)
    reader.driver.refresh()
    reader.sees("[data-own-answer]", answers)


def test_verify_proves_an_entry_and_notices_a_rewritten_log(reader):
    def verify(path, *findings):
        reader.open(path)
        reader.find("button", "Verify").click()
        for name in findings:
            assert reader.find(f"[data-name={name}]").text

    grow(5)
    verify("/ledger/3/", "signed", "included", "bodyMatches")
    rewind_to(2)
    grow(4)
    verify("/ledger/", "rewritten")
