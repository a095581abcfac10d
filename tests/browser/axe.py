"""Accessibility checks of a page as it stands: axe-core's rules, and the size of what a finger must hit."""

from functools import cache
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
THEMES = ("light", "dark")
FINGER = 44

FINDINGS = """async ([within, rules]) => {
    const options = { resultTypes: ["violations"], ...(rules && { runOnly: rules }) };
    const { violations } = await axe.run(within ?? document, options);
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
# A box or radio button is hit by its label. A link or rule number within a sentence is exempt, as in WCAG 2.5.5.
SMALL_TARGETS = """([within, least]) => {
    const root = document.querySelector(within ?? "dialog:modal") ?? document;
    const inSentence = (each) =>
        each.matches("a:not(.button), .rule-link") && each.closest("p, li, td, small, .citation");
    const fits = (each) => {
        const { width, height } = each.getBoundingClientRect();
        return Math.min(width, height) >= least - 0.5;
    };
    return [...root.querySelectorAll("button, a[href], summary, select, textarea, input")]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !inSentence(each))
        .filter((each) => ![each, ...(each.labels ?? [])].some(fits))
        .map((each) => `${each.offsetWidth}x${each.offsetHeight} ${each.outerHTML.slice(0, 140)}`);
}"""


@cache
def source():
    if not AXE.exists():
        pytest.fail("axe-core is not installed: run `npm ci` in web/.", pytrace=False)
    return AXE.read_text()


def findings(page, within=None, themes=THEMES):
    """The serious and critical findings. Every rule runs in the first theme, and those about colour in the rest."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(source())  # The server's policy would refuse it as a script tag.
    found, rules = [], None
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        found += [f"{theme}: {finding}" for finding in page.evaluate(FINDINGS, [within, rules])]
        rules = ["color-contrast", "link-in-text-block"]
    page.emulate_media(color_scheme="null")
    return found


def assert_accessible(page, within=None, themes=THEMES):
    """`within` is a CSS selector, which saves time on a page that has been checked already."""
    found = findings(page, within, themes)
    assert not found, "\n".join(found)


def small_targets(page, within=None):
    """The controls under 44 px either way, in the open dialog if there is one. The page needs `has_touch`."""
    return page.evaluate(SMALL_TARGETS, [within, FINGER])
