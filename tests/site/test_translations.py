import re
from collections import Counter
from urllib.parse import urlsplit

import pytest
import yaml
from bs4 import BeautifulSoup, NavigableString, TemplateString
from django.conf import settings
from django.urls import resolve, reverse

from evaluations import starter as starter_edition
from evaluations.models import Evaluation
from ledger.actors import OPERATOR
from methodology.profile import describe_index
from methodology.specs import ProfileSpec, ProfileWording, TranslationSpec, VersionSpec
from methodology.versions import find_version
from scripts.update_translations import CATALOGUES, compiled, merged, read, translations, unfinished
from tests.audit.rich_site import MARKER, RichSite
from tests.factories import make_version
from tests.grading.steps import grade, overview_url, publish, start
from tests.outcomes.ledgers import as_line
from tests.outcomes.simulating import eventful_ledger
from tests.outcomes.streams.sending import published
from tests.ranking.pages import read as read_page
from trustindex.localisation import split_language

PLACEHOLDER_OR_TAG = re.compile(r"%\(\w+\)[a-z]|%%|\{\w+\}|<[^<>]+>")
# These particles change with the sound before them, which a placeholder hides.
GUESSED_PARTICLE = re.compile(r"(\)[sd]|})[”’]?(</\w+>)?([은는이가을를와과]|으?로)\b")
HANGUL = re.compile("[가-힣]")
# Two words in a row, or a label that is one capitalised word.
ENGLISH = re.compile(r"[A-Za-z][a-z]+ [a-z]{2,}|^[A-Z][a-z]+[.:]?$")
# Django's admin gives its icons these names in every language.
ADMIN_ICONS = {"Search", "True", "False"}
LANGUAGE_NAMES = {name for _, name in settings.LANGUAGES}


@pytest.fixture(scope="module", params=CATALOGUES, ids=lambda path: path.parents[1].name)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(path):
    return merged(read(path))


def test_every_language_but_english_has_a_catalogue():
    assert {path.parents[1].name for path in CATALOGUES} == dict(settings.LANGUAGES).keys() - {"en"}


def test_every_marked_string_is_translated(catalogue):
    assert len(catalogue) > 1000
    assert [message.id for message in unfinished(catalogue)] == [], "run `make translations`"


def test_no_translation_outlives_its_string(path, catalogue):
    stored = read(path)
    obsolete = [each.id for each in stored if each.id and not catalogue.get(each.id, each.context)]
    assert [*obsolete, *stored.obsolete] == [], "run `make translations`"


def test_translations_keep_every_placeholder_and_tag(path):
    def parts(text):
        return Counter(PLACEHOLDER_OR_TAG.findall(text))

    mismatched = [
        text
        for message in read(path)
        for text in translations(message)
        if message.id and parts(text) != parts(message.id[-1] if message.pluralizable else message.id)
    ]
    assert mismatched == []


def test_no_korean_particle_guesses_how_a_placeholder_ends(path):
    assert [
        text for message in read(path) for text in translations(message) if GUESSED_PARTICLE.search(text)
    ] == []


def test_the_compiled_catalogue_is_up_to_date(path, catalogue):
    is_current = path.with_suffix(".mo").read_bytes() == compiled(catalogue)
    assert is_current, "run `make translations`"


def passages(parts):
    """Each filled-in field of each part, by the part's id."""
    return {
        (key, name): text
        for key, part in parts.items()
        for name, text in part
        if text and isinstance(text, str) and name not in ("id", "item", "trial")
    }


@pytest.mark.parametrize("folder", [starter_edition.FOLDER, starter_edition.SECOND], ids=["1.0", "2.0"])
def test_each_edition_is_translated_in_full_and_marked_as_model_translated(folder):
    def starter_file(name):
        return yaml.safe_load((folder / name).read_bytes())

    original = VersionSpec.checked(starter_file("methodology.yaml"))
    korean = TranslationSpec.checked(starter_file("methodology.ko.yaml"))
    profile = ProfileSpec.checked(starter_file("edition.yaml")["profile"])
    wording = ProfileWording(**profile.model_dump(include=set(ProfileWording.model_fields)))
    pairs = [
        ({axis.id: axis for axis in original.axes}, korean.axes),
        ({item.id: item for axis in original.axes for item in axis.items}, korean.items),
        ({question.item: question for question in original.selfcheck}, korean.selfcheck),
        ({"profile": wording}, {"profile": profile.translations["ko"]}),
    ]
    for parts, translated in pairs:
        in_korean = {key for key, text in passages(translated).items() if HANGUL.search(text)}
        assert in_korean == passages(parts).keys()
    assert korean.text.count("\n## ") == original.text.count("\n## ")
    assert korean.model_translated


def route_of(url):
    return resolve(split_language(urlsplit(url).path)[1]).view_name


def crawl(client, *first):
    """One page of each kind that links lead to from `first`, by the name of its route."""
    pages, queue, tried = {}, list(first), set()
    while queue:
        url = queue.pop(0)
        route = route_of(url)
        if route in tried:
            continue
        tried.add(route)
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        if response["Content-Type"].startswith("text/html"):
            page = BeautifulSoup(response.content, "html.parser")
            pages[route_of(response.wsgi_request.path)] = page
            queue += own_links(page)
    return pages


def own_links(page):
    """Leaves out the links that offer another language."""
    return [link["href"] for link in page("a", href=re.compile("^/"), hreflang=False)]


def worded(element, language):
    """Each piece of text that a reader sees or hears, with the language that it is declared to be in."""
    language = element.get("lang", language)
    for name in ("aria-label", "title", "alt", "placeholder"):
        yield language, element.get(name, "")
    for child in element.children:
        if type(child) in (NavigableString, TemplateString):
            yield language, " ".join(child.split())
        elif child.name not in (None, "textarea", "code", "pre", "kbd"):
            yield from worded(child, language)


def in_the_wrong_language(pages):
    subjects = Evaluation.objects.values_list("agent__name", "agent__maker", "product_version")
    names = {name for subject in subjects for name in subject if name} | ADMIN_ICONS | LANGUAGE_NAMES
    name = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    return {
        (route, text)
        for route, page in pages.items()
        for language, text in worded(page.body, page.html["lang"])
        # An empty `lang` says that the language is not known.
        if language and (HANGUL.search(text) if language == "en" else ENGLISH.search(name.sub("", text)))
    }


def test_the_public_pages_are_wholly_in_korean(client, starter):
    pages = crawl(client, "/ko/")
    assert pages.keys() >= {"home", "agent", "axis", "item", "compare", "methodology", "corrections"}
    assert pages.keys() >= {"ledger", "ledger_entry", "challenge", "about", "selfcheck", "planner"}
    assert in_the_wrong_language(pages) == set()
    assert {link[:4] for page in pages.values() for link in own_links(page)} == {"/ko/"}
    assert "모델이 번역" in pages["home"].footer.text


def test_an_unknown_agent_in_a_comparison_is_named_in_korean(client, starter):
    response = client.get("/ko/compare/?agents=aidr")
    assert response.status_code == 400
    assert "“aidr” 에이전트가 없습니다. 가장 비슷한 이름: “Aider”." in response.text


@pytest.mark.slow
def test_the_desk_is_wholly_in_korean(client, starter, editor, grader):
    start(find_version("1.0"), editor, grader)
    client.force_login(editor)
    pages = crawl(client, "/ko/admin/")
    assert pages.keys() >= {"admin:index", "desk_grade", "desk_start", "desk_settings", "desk_import"}
    assert "원문이 우선" in pages["desk_grade"].text
    assert in_the_wrong_language(pages) == set()


def test_the_notes_of_an_evaluation_keep_the_language_that_its_editor_chose(client, editor, grader):
    evaluation = start(make_version(), grader)
    client.force_login(editor)
    client.post(reverse("desk_describe", args=[evaluation.pk]), {"language": "ko"})
    grade(evaluation, grader, "YYN-", note="설명서를 읽었습니다.")
    page = read_page(client, publish(evaluation).get_absolute_url())
    assert "설명서를 읽었습니다." in page.words("main [lang=ko]")


@pytest.mark.slow
def test_corrections_rulings_replies_and_outcomes_are_in_korean(client, db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    site = RichSite()
    site.submit(site.draft.assignments.last(), "NN")
    published(site.agent, [as_line(attempt) for attempt in eventful_ledger()], stream="eventful")
    client.force_login(site.editor)
    pages = crawl(client, f"/ko{overview_url(site.draft)}", f"/ko{site.agent.get_absolute_url()}")
    assert pages.keys() >= {"desk_disagreements", "desk_ruling", "corrections", "agent_outcomes"}
    # This site's own texts mix the two languages.
    assert {found for found in in_the_wrong_language(pages) if MARKER not in found[1]} == set()


def test_an_index_written_in_korean_serves_korean_at_the_root_and_english_under_a_prefix(client, db):
    spec = ProfileSpec(name="신뢰 지수", language="ko")
    describe_index(actor=OPERATOR, spec=spec)
    korean, english = (read_page(client, url) for url in ("/", "/en/"))

    assert (korean.html["lang"], english.html["lang"]) == ("ko", "en")
    assert [page.words(".masthead-sections a")[0] for page in (korean, english)] == ["순위", "Ranking"]
    assert {split_language(link)[0] for link in own_links(korean)} == {None}
    assert {split_language(link)[0] for link in own_links(english)} == {"en"}
    assert korean.links("#languages") == english.links("#languages") == ["/en/", "/"]
    assert english.select_one(".masthead-name")["lang"] == "ko"
    assert "model-translated" not in english.says("footer")
