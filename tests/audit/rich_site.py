"""A little site on which everything has happened once, through the real actions.

Every text that enters the ledger is different, and holds MARKER.
"""

from itertools import count

from django.contrib.auth.models import Group, User

from evaluations.agents import describe_agent, register_agent
from evaluations.drafts import abandon_evaluation
from evaluations.grading import assigning, checks, replies, settling
from evaluations.grading.drafting import Draft
from evaluations.outcomes.streams.actions import record_claim, withdraw_claim
from evaluations.outcomes.streams.redacting import redact_lines
from evaluations.publishing import challenges, statements
from evaluations.publishing.actions import publish_evaluation, withdraw_evaluation
from evaluations.specs import AgentSpec, SubjectSpec
from ledger.actors import EDITORS, GRADERS, OPERATOR, actor_for
from methodology.actions import draft_version, publish_translation, publish_version
from methodology.profile import describe_index
from methodology.specs import (
    AxisWording,
    ItemWording,
    ProfileSpec,
    ProfileWording,
    TranslationSpec,
    VersionSpec,
)
from tests.factories import make_correction
from tests.grading.steps import save
from tests.outcomes.streams.sending import published, send, timed
from tests.tried.reports import make_tried, report_for

MARKER = "xyzzy"
PASSWORD = "correct horse"
ITEMS = ("a.1", "a.2")


class RichSite:
    def __init__(self):
        self._numbers = count()
        self.editor = self.staff("chief", EDITORS)
        self.graders = [self.staff(f"grader-{seat}", GRADERS) for seat in "ab"]
        self.describe_index()
        self.version = self.publish_methodology()
        self.agent = self.register_agent()
        self.evaluation = self.grade_and_publish()
        self.answer_readers_and_maker()
        self.measure_outcomes()
        self.abandoned = self.start(from_last=True)
        self.change_graders(self.abandoned)
        abandon_evaluation(actor=OPERATOR, evaluation=self.abandoned, reason=self.text())
        self.draft = self.start()
        self.submit(self.draft.assignments.first(), "YN")
        report = report_for("bob", caveats={"asking.publishing": self.text()})
        self.withdrawn = make_tried("Bob", self.version, "YN", report=report, provenance="model-labelled")
        withdraw_evaluation(actor=OPERATOR, evaluation=self.withdrawn, reason=self.text())

    def text(self):
        return f"{MARKER}{next(self._numbers):03d} 한글 “<b>”"

    def texts(self, *names):
        return {name: self.text() for name in names}

    def link(self):
        return f"https://example.org/{self.text().split()[0]}"

    def grounds(self):
        return {"note": self.text(), "evidence": [{"url": self.link(), "archived": self.link()}]}

    def staff(self, username, group):
        user = User.objects.create_user(username, password=PASSWORD, is_staff=True)
        user.groups.add(Group.objects.get_or_create(name=group)[0])
        return user

    def describe_index(self):
        korean = {"ko": self.texts(*ProfileWording.model_fields)}
        own = self.texts(*ProfileWording.model_fields, "data_licence")
        describe_index(actor=OPERATOR, spec=ProfileSpec.checked({**own, "translations": korean}))

    def publish_methodology(self):
        items = [{"id": item, **self.texts(*ItemWording.model_fields)} for item in ITEMS]
        items[0]["trial"] = "asking.publishing"
        content = {
            "version": "1.0",
            "axes": [{"id": "a", "items": items, **self.texts(*AxisWording.model_fields)}],
            "selfcheck": [{"item": "a.1", **self.texts("question", "advice")}],
            **self.texts("name", "text"),
        }
        draft = draft_version(actor=OPERATOR, spec=VersionSpec.checked(content))
        version = publish_version(actor=OPERATOR, version=draft, change_note=self.text())
        korean = {"language": "ko", "text": self.text(), "items": {"a.1": self.texts("title")}}
        publish_translation(actor=OPERATOR, version=version, spec=TranslationSpec.checked(korean))
        return version

    def register_agent(self):
        def spec(name):
            return AgentSpec(
                slug="ada",
                name=name,
                url=self.link(),
                **self.texts("maker", "category", "summary", "licence"),
            )

        agent = register_agent(actor=OPERATOR, spec=spec(self.text()))
        describe_agent(actor=OPERATOR, agent=agent, spec=spec(self.text()), reason=self.text())
        return describe_agent(actor=OPERATOR, agent=agent, spec=spec(agent.name), reason=self.text())

    def start(self, from_last=False, **subject):
        return assigning.start_grading(
            actor=actor_for(self.editor),
            agent=self.agent,
            version=self.version,
            subject=SubjectSpec(**subject),
            graders=self.graders,
            from_last=from_last,
        )

    def change_graders(self, evaluation):
        first, second = evaluation.assignments.all()
        assigning.reassign(actor=OPERATOR, assignment=first, grader=self.editor)
        assigning.unassign(actor=OPERATOR, assignment=second)

    def submit(self, seat, answers):
        for item, answer in zip(ITEMS, answers, strict=True):
            save(seat, item, Draft(value=answer, **self.grounds()))
        checks.submit_checks(actor=actor_for(seat.grader), assignment=seat)

    def grade_and_publish(self):
        evaluation = self.start()
        subject = SubjectSpec(
            **self.texts(*sorted(SubjectSpec.model_fields.keys() - {"language", "released"}))
        )
        assigning.describe_draft(actor=OPERATOR, evaluation=evaluation, subject=subject)
        first, second = evaluation.assignments.all()
        self.submit(first, "YN")
        self.submit(second, "NN")
        assigning.send_back(actor=OPERATOR, assignment=second, reason=self.text())
        self.submit(second, "YY")
        ruling = {"draft": Draft(value="N", close_call=True, **self.grounds()), "reason": self.text()}
        settling.rule(actor=OPERATOR, evaluation=evaluation, item=self.version.item_set.last(), **ruling)
        key = replies.invite_maker(actor=OPERATOR, evaluation=evaluation, days=7)
        replies.submit_reply(key=key, texts=self.texts("a.2", replies.WHOLE_DRAFT))
        replies.revoke_link(actor=OPERATOR, evaluation=evaluation)
        return publish_evaluation(actor=OPERATOR, evaluation=evaluation)

    def measure_outcomes(self):
        stream = published(self.agent, timed("PFF", why="exit=1"))
        send(self.agent, timed("PPP"))
        redact_lines(actor=OPERATOR, stream=stream, numbers="2", reason=self.text())
        claim = record_claim(
            actor=OPERATOR, stream=stream, claim="total > 2", source=self.link(), quote=self.text()
        )
        withdraw_claim(actor=OPERATOR, claim=claim, reason=self.text())

    def answer_readers_and_maker(self):
        declined, upheld = (
            challenges.receive_challenge(
                answer=answer,
                proposed="",
                argument="See the manual.",
                token=answer.item.key,
                address="192.0.2.1",
            )
            for answer in self.evaluation.answers.order_by("item__key")
        )
        challenges.decline_challenge(actor=OPERATOR, challenge=declined, reason=self.text())
        self.correction = make_correction(self.evaluation, "a.2", "Y", reason=self.text(), **self.grounds())
        challenges.uphold_challenge(actor=OPERATOR, challenge=upheld)
        statements.invite_statement(actor=OPERATOR, evaluation=self.evaluation, sent_to="press@example.org")
        link = self.evaluation.statement_links.get()
        statement = statements.submit_statement(link=link, language="en", **self.texts("signed", "text"))
        statements.approve_statement(actor=OPERATOR, statement=statement)
