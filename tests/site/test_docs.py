import re
from importlib import import_module
from pathlib import Path

import pytest

from scripts.write_reference import PAGE, overview, reference
from trustindex.cli import main

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "SECURITY.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_reference_is_the_real_help():
    # By words, since each Python wraps usage lines in its own way.
    assert PAGE.read_text().split() == reference().split(), "run make reference"


def test_help_lists_every_command_with_its_own_summary(capsys):
    assert main(["--help"]) == 0
    assert capsys.readouterr().out == overview(), "run make reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_pages_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"docs/{page.name}" not in readme] == []


def test_the_public_names_in_the_architecture_exist():
    section = (ROOT / "docs/architecture.md").read_text().split("## Public Python names")[1].split("\n## ")[0]
    rows = [re.findall(r"`(.+?)`", line) for line in section.splitlines() if line.startswith("| `")]
    assert rows
    assert [
        name for module, *names in rows for name in names if not hasattr(import_module(module), name)
    ] == []
