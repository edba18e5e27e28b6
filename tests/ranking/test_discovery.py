"""What search engines, link previews and other languages see."""

import json
import re

from ledger.actors import OPERATOR
from methodology.actions import draft_version, publish_translation, publish_version
from methodology.profile import describe_index
from methodology.specs import ProfileSpec, TranslationSpec, VersionSpec
from tests.factories import make_correction, make_evaluation


def test_every_page_in_the_sitemap_answers_and_is_canonical(eventful, client, read):
    make_evaluation("Unpublished", "YYYY", eventful.version, publish=False)
    urls = re.findall(r"<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)

    assert {"/", "/agents/birch/", "/items/a.3/", "/axes/b/", "/methodology/1.0/"} <= set(urls)
    assert "/agents/unpublished/" not in urls
    for url in urls:
        assert read(url).select_one("[rel=canonical]")["href"].startswith(f"http://testserver{url}")


def test_robots_names_a_sitemap_for_each_language(client, db):
    lines = client.get("/robots.txt").text.splitlines()
    assert {"Disallow: /admin/", "Disallow: /*ledger/?", "Disallow: /*ledger/7"} <= set(lines)
    assert [line for line in lines if line.startswith("Sitemap")] == [
        "Sitemap: http://testserver/sitemap.xml",
        "Sitemap: http://testserver/ko/sitemap.xml",
    ]


def test_the_canonical_address_keeps_the_date_and_drops_the_filters(three, read):
    canonical = read("/", q="ash", sort="name", as_of="2024-01-02").select_one("[rel=canonical]")
    assert canonical["href"] == "http://testserver/?as_of=2024-01-02"


def test_the_index_describes_itself_as_a_dataset_and_on_its_about_page(three, read):
    profile = ProfileSpec(
        name="Trees", introduction="Which to trust.", about="## Funding", data_licence="CC0"
    )
    describe_index(actor=OPERATOR, spec=profile)

    dataset = json.loads(read("/").select_one("[type='application/ld+json']").string)
    assert [dataset[key] for key in ("@type", "name", "description", "license")] == [
        "Dataset",
        "Trees",
        "Which to trust.",
        "CC0",
    ]
    assert dataset["distribution"][0]["contentUrl"] == "http://testserver/scores.csv"
    about = read("/about/")
    assert about.words("main h2")[0] == "Funding"
    assert "CC0" in about.says()


def test_a_translation_rewords_the_items_and_notes_keep_their_language(three, read):
    wording = {"language": "ko", "model_translated": True, "items": {"a.1": {"title": "첫 항목"}}}
    publish_translation(actor=OPERATOR, version=three.version, spec=TranslationSpec.checked(wording))
    make_correction(three.ash, "a.1", None, note="In English.")
    page = read("/ko/agents/ash/")

    assert page.html["lang"] == "ko"
    assert page.words("[id='item-a.1'] [lang=ko]") == ["첫 항목"]
    assert page.words("[id='item-a.1'] [lang=en]") == ["In English."]
    assert {link.split("/")[1] for link in page.links() if link.startswith("/")} == {"ko"}


def test_slugs_and_ids_may_be_in_any_script(read):
    axes = [{"id": "기록", "title": "기록", "items": [{"id": "기록.남김", "title": "남김"}]}]
    draft = draft_version(actor=OPERATOR, spec=VersionSpec.checked({"version": "첫판", "axes": axes}))
    version = publish_version(actor=OPERATOR, version=draft)
    make_evaluation("도우미", "Y", version)
    make_evaluation("सहायक", "N", version)

    front = read("/", **{"sort": "-axis.기록", "w.기록": 2})
    assert front.names() == ["सहायक", "도우미"]
    assert read(front.select_one(".who")["href"]).says("#overall") == "0.0"
    for url in ("/axes/기록/", "/items/기록.남김/", "/compare/?agents=도우미,सहायक"):
        assert read(read(url).select_one("#permanent-link")["href"]).names() == ["도우미", "सहायक"]
