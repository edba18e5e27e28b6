"""The real command, in production, where static files have hashed names and other hosts are refused."""

import re

import pytest

from tests.file_host.hosting import crawl
from tests.processes import Site, stop, wait_for
from trustindex.file_host.folder import DRAFTS

PRODUCTION = {
    "TRUSTINDEX_MODE": "production",
    "TRUSTINDEX_URL": "https://desk.example.org",
    "TRUSTINDEX_ORIGIN": "index.example.org/log",
    "TRUSTINDEX_TRUSTED_PROXIES": "127.0.0.1",
}


@pytest.mark.slow
def test_a_production_site_is_exported_after_a_killed_export(host, tmp_path):
    with Site(tmp_path, **PRODUCTION) as site:
        site.run("init", "--empty")
        assert "--url" in site.run("export_site", host.folder, status=2).stderr
        words = ("export_site", host.folder, "--url", host.url)
        killed = site.start("trustindex", *words)
        wait_for((host.folder / DRAFTS / "1").exists, "the export to begin")
        stop(killed)

        assert site.run(*words).stderr == ""
        site.run("verify", host.url)
    assert not (host.folder / DRAFTS).exists()
    assert crawl(host).faults == []
    assert [name for name in host.contents() if re.fullmatch(r"static/audit/tlog\.\w{12}\.js", name)]
