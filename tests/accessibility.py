"""The check that every page must pass: axe-core, light and dark, on a phone and on a desktop."""

import os
from pathlib import Path

from tests.conftest import skip_outside_ci

AXE = Path(__file__).resolve().parents[1] / "node_modules" / "axe-core" / "axe.min.js"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Dark differs from light in nothing but colour.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
RUN_AXE = """async rules => {
    // The admin's links fade from one colour scheme to the other.
    document.getAnimations().forEach(animation => animation.cancel());
    const {violations} = await axe.run({runOnly: rules, resultTypes: ["violations"], preload: false});
    return violations.flatMap(rule => rule.nodes.slice(0, 3).map(
        node => `${rule.id} at ${node.target}: ${node.failureSummary}`));
}"""
SIDEWAYS_SCROLL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def assert_accessible(page, url=None):
    """Checks `url`, or else the page as it now stands."""
    if not AXE.exists():
        skip_outside_ci("axe-core is not installed: run npm ci")
    if url:
        assert page.goto(url).status < 500
    # CI's second run, on PostgreSQL, gets the same pages as its first.
    if os.environ.get("ACCESSIBILITY_ALREADY_CHECKED"):
        return
    # Evaluated, since the Content-Security-Policy rightly refuses an added script tag.
    page.evaluate(AXE.read_text())
    problems = []
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        if overflow := page.evaluate(SIDEWAYS_SCROLL):
            problems.append(f"{width}px: scrolls sideways by {overflow}px")
        for scheme, rules in (("dark", COLOUR_RULES), ("light", RULES)):
            page.emulate_media(color_scheme=scheme)
            problems += [f"{width}px, {scheme}: {problem}" for problem in page.evaluate(RUN_AXE, rules)]
    assert not problems, "\n".join([page.url, *problems])
