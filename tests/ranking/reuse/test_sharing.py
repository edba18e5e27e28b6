"""The pictures, link previews and the embedded ranking."""

import struct
import sys
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from evaluations.ranking.reuse.pictures.canvas import Canvas
from evaluations.ranking.reuse.pictures.png import png_of
from ledger.actors import OPERATOR
from methodology.profile import describe_index
from methodology.specs import ProfileSpec
from tests.factories import day, make_evaluation, make_version
from tests.ranking.stories import rename, withdraw

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD_NAMES = [
    "</text><script>x</script>",
    "\u202eevil & co",
    "W" * 90,
    "아주 긴 이름을 가진 한국어 코딩 도우미 " * 3,
    "مساعد البرمجة الذكي للمطورين في كل مكان وزمان",
]


def texts_in(response):
    picture = ElementTree.fromstring(response.content)
    assert {each.tag.removeprefix(SVG) for each in picture.iter()} <= {"svg", "title", "rect", "text"}
    return [each.text for each in picture.iter(f"{SVG}text")]


def test_the_pictures_give_the_scores_with_their_dates_and_provenance(three, client):
    make_evaluation("Dogwood", "YYYY", three.version, day(4), provenance="model-labelled")

    ranking = texts_in(client.get("/ranking.svg"))
    assert ranking[ranking.index("Ash") - 1 :][:5] == ["2", "Ash", "100.0", "50.0", "75.0"]
    assert {"Evaluated 2024-01-01 to 2024-01-04 · Methodology 1.0", "Partly model-labelled"} <= set(ranking)
    dogwood = set(texts_in(client.get("/agents/dogwood/picture.svg")))
    assert {"Model-labelled", "Evaluated 2024-01-04 · Methodology 1.0", "Rank: 1 of 4"} <= dogwood
    assert "Model-labelled" not in texts_in(client.get("/agents/ash/picture.svg"))
    assert "Dogwood" not in texts_in(client.get("/ranking.svg?as_of=2024-01-02"))


def test_a_withdrawn_agents_picture_stays_and_has_no_score(three, client):
    withdraw(three.ash, day(3))
    texts = texts_in(client.get("/agents/ash/picture.svg"))
    assert "This evaluation was withdrawn on 2024-01-03, and no longer counts." in texts
    assert "75.0" not in texts
    assert client.get("/agents/nobody/picture.svg").status_code == 404


def test_a_picture_says_what_it_leaves_out(db, client, read):
    assert "No agent has a score yet" in texts_in(client.get("/ranking.svg"))
    version = make_version(axes=16, items_per_axis=1)
    for number in range(16):
        make_evaluation(f"Agent {number}", "Y" * 16, version)

    assert "Scores from 0 to 100 · The first 15 of 16 ranked agents" in texts_in(client.get("/ranking.svg"))
    assert "Axes not shown: 3" in texts_in(client.get("/agents/agent-1/picture.svg"))
    assert "The first 10 of 16 ranked agents" in read("/embed/").says()


def test_names_with_markup_or_direction_marks_stay_text(three, client, read):
    rename(three.ash.agent, "<b>Ash</b> & co")
    rename(three.birch.agent, "\u202eBirch\u2066 2")

    assert {"<b>Ash</b> & co", "Birch 2"} <= set(texts_in(client.get("/ranking.svg")))
    assert "<b>Ash</b> & co" in texts_in(client.get("/agents/ash/picture.svg"))
    for file in ("picture.svg", "badge.svg", "feed.atom"):
        text = client.get(f"/agents/birch/{file}").text
        assert "Birch 2" in text
        assert "\u202e" not in text
    for name in ("title", "description"):
        assert "Birch 2" in read("/agents/birch/").select_one(f"[property='og:{name}']")["content"]


@pytest.mark.browser
def test_a_browser_draws_every_text_inside_its_room(db, client, page):
    version = make_version()
    for name in AWKWARD_NAMES:
        slug = make_evaluation(name, "YNYY", version, product_version=name).agent.slug
    for url in ("/ranking.svg", "/ko/ranking.svg", f"/agents/{slug}/picture.svg"):
        page.set_content(client.get(url).text)
        spare = page.eval_on_selector_all(
            "text", "all => all.map(t => t.parentNode.width.baseVal.value - t.getComputedTextLength())"
        )
        assert len(spare) > 10
        assert min(spare) >= 0


@pytest.mark.browser
def test_the_small_ranking_cuts_a_right_to_left_name_at_its_end(db, client, page):
    make_evaluation(AWKWARD_NAMES[-1], "YNYY", make_version())
    page.set_content(client.get("/embed/").text)
    assert page.locator("tbody th").evaluate("cell => getComputedStyle(cell).direction") == "rtl"


@pytest.mark.parametrize("letters", ["가나", "代码", "אב", "سع", "Жя"])
def test_the_png_has_real_letters_for_other_scripts(letters):
    def drawn(letter):
        canvas = Canvas("")
        canvas.text(letter, 10, 50, 100, 30, bold=True)
        return png_of(canvas.svg())

    # Two boxes would look the same.
    assert drawn(letters[0]) != drawn(letters[1])
    assert "noto_cjk_sans_jp_regular" not in sys.modules


def test_a_page_is_shared_with_its_title_and_the_rankings_png(three, read, client):
    describe_index(actor=OPERATOR, spec=ProfileSpec(name="Trees"))
    for url, title in (("/", "Ranking · Trees"), ("/agents/ash/", "Ash · Trees")):
        assert read(url).select_one("[property='og:title']")["content"] == title

    image = read("/ko/agents/ash/").select_one("[property='og:image']")["content"]
    assert image == "http://testserver/ko/ranking.png"
    assert struct.unpack(">4s12xII", client.get(image).content[:24]) == (b"\x89PNG", 1200, 630)


def test_only_the_small_ranking_may_be_framed(three, read, client):
    describe_index(actor=OPERATOR, spec=ProfileSpec(name='"><b>Trees'))
    frame = BeautifulSoup(read("/").select_one("#share .snippet").text, "html.parser").iframe
    assert frame["title"] == '"><b>Trees'

    response, embedded = client.get(frame["src"]), read(frame["src"])
    assert "frame-ancestors *" in response["Content-Security-Policy"]
    assert "X-Frame-Options" not in response
    assert embedded.names() == ["Ash", "Birch", "Cedar"]
    assert not embedded.select("form, script, a:not([target=_blank])")
    for url in ("/", "/agents/ash/", "/selfcheck/", "/admin/login/", "/ranking.svg", "/embed/?size=x"):
        assert "frame-ancestors 'none'" in client.get(url)["Content-Security-Policy"], url
        assert client.get(url)["X-Frame-Options"] == "DENY"
