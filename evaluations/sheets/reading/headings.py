"""What the usual headings mean, in English and Korean."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache

from methodology.names import comparable


class Role(Enum):
    """What a column holds, with its usual headings. Letter case, spacing and hyphens do not count."""

    ITEM = (
        "item, indicator, name, title, check, item name, item title, indicator name, checklist item, "
        "항목, 항목명, 평가 항목, 점검 항목, 지표, 지표명, 이름, 제목"
    )
    QUESTION = "question, criterion, requirement, 질문, 문항"
    ID = "id, key, item id, indicator id, item code, code, 아이디, 코드, 항목 id"
    NUMBER = "#, no, nr, number, index, order, row, 번호, 순번, 연번"
    AXIS = (
        "axis, axes, domain, category, categories, group, section, dimension, pillar, theme, area, topic, "
        "축, 영역, 분야, 범주, 분류, 대분류, 구분, 부문, 도메인, 카테고리, 평가 영역"
    )
    SUBGROUP = "subdomain, subcategory, subgroup, subsection, subtopic, 중분류, 소분류, 세부 영역, 하위 영역"
    AXIS_QUESTION = "axis question, 축 질문"
    WEIGHT = "weight, axis weight, max, maximum, max score, max points, 가중치, 배점"
    YES_WHEN = "yes when, definition, description, criteria, 정의, 설명, 기준, 평가 기준, 판정 기준"
    NOT_ENOUGH = "not enough, 불충분"
    NOT_APPLICABLE_WHEN = "not applicable when, n/a when, na when, 해당 없음 조건"
    NOTES = "note, comment, remark, guidance, 비고, 메모, 참고, 의견"
    ANSWER = (
        "answer, score, result, value, grade, verdict, point, y/n, 답, 답변, 응답, 점수, 결과, 판정, 평가"
    )
    JUSTIFICATION = "justification, rationale, reason, reasoning, explanation, 근거, 사유, 이유, 판단 근거"
    DISCLOSURE = "disclosure, quote, excerpt, 공개 내용, 인용"
    EVIDENCE = (
        "evidence, reference, link, url, source, citation, 증거, 출처, 링크, 참고 자료, 참고 문헌, 근거 링크"
    )
    CLOSE_CALL = "close call, 애매함"
    REVISION = "revision"
    # About an item, though it may look like a column of answers.
    FLAG = "required, mandatory, optional, new, applicable, n/a allowed, priority, rank, 필수, 순위"
    TOTAL = "total, sum, grand total, total score, total points, total yes, 합계, 총계, 총점, 총합, 계, 합"
    SUBTOTAL = "subtotal, 소계"
    OVERALL = "overall, overall score, average, mean, percent, percentage, %, 평균, 종합, 비율"
    AGENT = "agent, agent name, product, model, system, tool, developer, 에이전트, 제품, 모델"
    DATE = "date, evaluation date, 날짜, 일자, 평가일"
    MAKER = "maker, vendor, company, 제작사, 개발사"
    PRODUCT_VERSION = "version, product version, 버전"


SUMS = (Role.TOTAL, Role.SUBTOTAL, Role.OVERALL)
# The headings that describe an evaluation, with the field that each fills.
ABOUT_AGENTS = {Role.DATE: "date", Role.MAKER: "maker", Role.PRODUCT_VERSION: "product_version"}

_ROLES = {comparable(spelling): role for role in Role for spelling in role.value.split(",")}
_LONGEST_HEADING = 80


@lru_cache(maxsize=4096)
def _role(heading: str) -> Role | None:
    # "Score (0/1)", "Total:" and "No." are still those words.
    plain = comparable(re.sub(r"\(.*\)|\[.*\]", "", unicodedata.normalize("NFKC", heading))).rstrip(":.*?")
    unnumbered = plain.rstrip("0123456789").removesuffix("s")
    if _ROLES.get(unnumbered) in (Role.EVIDENCE, Role.NOTES):
        return _ROLES[unnumbered]
    return _ROLES.get(plain) or _ROLES.get(plain.removesuffix("s"))


def role_of(heading: str) -> Role | None:
    return _role(heading) if len(heading) <= _LONGEST_HEADING else None


def qualified(heading: str) -> tuple[str, Role | None]:
    """Splits a heading such as "Aider notes" or "Upstream total" into its subject and its role."""
    words = re.split(r"[\s_:]+", heading[:_LONGEST_HEADING])
    if role := role_of(words[-1]):
        return " ".join(words[:-1]), role
    return " ".join(words[1:]), role_of(words[0])
