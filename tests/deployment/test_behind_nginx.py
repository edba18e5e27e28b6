"""Signing in to a site in production mode, through nginx and HTTPS."""

import base64
import shutil
import subprocess
from pathlib import Path

import pytest
import requests
from bs4 import BeautifulSoup
from django_otp.oath import totp

from tests.conftest import skip_outside_ci
from tests.processes import Site, free_port, password_in, wait_for

pytestmark = pytest.mark.deployment
NEW_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout key.pem"
    " -out certificate.pem -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not (nginx := shutil.which("nginx")):
        skip_outside_ci("it needs nginx: run `source .ci/services` first")
    folder, port = tmp_path_factory.mktemp("behind-nginx"), free_port()
    settings = {
        "TRUSTINDEX_MODE": "production",
        "TRUSTINDEX_URL": f"https://127.0.0.1:{port}",
        "TRUSTINDEX_ORIGIN": "index.example.org/log",
        "TRUSTINDEX_TRUSTED_PROXIES": "127.0.0.1",
    }
    subprocess.run(NEW_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with Site(folder, **settings) as site:
        behind = site.serve("--empty", "--workers", 1)
        text = Path(__file__).with_name("nginx.conf").read_text()
        (folder / "nginx.conf").write_text(text.replace("PUBLIC_PORT", str(port)).replace("SITE", behind))
        site.start(nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr")
        wait_for(lambda: Visitor(site, "127.0.0.1").open("/healthz").ok, "nginx")
        yield site


class Visitor(requests.Session):
    """Comes from its own loopback address."""

    def __init__(self, site, address):
        super().__init__()
        self.root = self.headers["Origin"] = site.environment["TRUSTINDEX_URL"]
        self.trust_env, self.verify = False, str(site.folder / "certificate.pem")
        self.get_adapter(self.root).init_poolmanager(1, 1, source_address=(address, 0))

    def open(self, path):
        return self.get(self.root + path)

    def submit(self, page, **fields):
        form = soup(page).select_one("#content form")
        hidden = {each["name"]: each.get("value", "") for each in form.select("input[type=hidden]")}
        return self.post(page.url, hidden | fields)

    def sign_in(self, password, username="editor"):
        return self.submit(self.open("/admin/"), username=username, password=password)


def soup(page):
    return BeautifulSoup(page.text, "html.parser")


def code_from(secret, drift=0):
    return f"{totp(base64.b32decode(secret), drift=drift):06}"


def test_the_second_factor_then_a_lock_out_and_its_reset(site):
    password, editor = password_in(site.log.read_text()), Visitor(site, "127.0.0.2")
    enrolling = editor.sign_in(password)
    secret = soup(enrolling).select_one("#secret").text
    enrolled = editor.submit(enrolling, code=code_from(secret))
    recovery_codes = [code.text for code in soup(enrolled).select("#recovery-codes code")]
    assert len(recovery_codes) == 10
    assert all(cookie.secure for cookie in editor.cookies)

    for code in (code_from(secret, drift=1), recovery_codes[0]):
        later = Visitor(site, "127.0.0.2")
        asked = later.sign_in(password)
        assert "/second-factor/" in later.open("/admin/auth/user/").url
        assert later.submit(asked, code=code).url == f"{later.root}/admin/"

    clumsy = Visitor(site, "127.0.0.3")
    for attempt in range(5):
        # What the client says of its own address counts for nothing.
        clumsy.headers["X-Forwarded-For"] = f"192.0.2.{attempt}"
        refused = clumsy.sign_in(password, username="edtor")
    assert (refused.status_code, clumsy.sign_in(password).status_code) == (429, 429)
    assert "/second-factor/" in Visitor(site, "127.0.0.4").sign_in(password).url

    new_password = password_in(site.run("reset_sign_in", "editor").stdout)
    assert soup(clumsy.sign_in(new_password)).select_one("#secret").text != secret
