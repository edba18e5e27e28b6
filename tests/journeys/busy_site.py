"""A site with something in every state, and the addresses at which each can be reached."""

import re
from itertools import product
from urllib.parse import quote

from django.contrib.contenttypes.models import ContentType
from django.test import Client

from evaluations.grading import replies
from evaluations.models import Evaluation
from evaluations.nominations.actions import receive_nomination
from evaluations.outcomes.streams.actions import issue_token, record_claim, token_for
from evaluations.publishing import challenges, statements
from evaluations.publishing.models import Statement
from evaluations.specs import Link
from ledger.actors import MAKER, OPERATOR
from ledger.reading import log_size
from methodology.drafting import copy_version, save_draft
from methodology.profile import current_profile
from tests.audit.rich_site import RichSite
from tests.factories import make_correction
from tests.grading import steps
from tests.outcomes.streams.sending import send, timed

# Planted in what one grader has said while the other has not, and in all else that is not public.
BLIND, PRIVATE = "blindmarker", "privatemarker"
PLACEHOLDER = re.compile(r"\{(\w+)\.(\w+)\}")


class BusySite(RichSite):
    def __init__(self):
        super().__init__()
        self.grader, self.other_grader = self.graders
        self.blind, self.half_in, self.disputed, self.ready = (
            self.start(product_version=self.text()) for _draft in range(4)
        )
        self.seat = self.grade(self.blind, self.grader, "YN", BLIND, then_submit=False)
        self.grade(self.half_in, self.grader, "YN", BLIND)
        for draft, second_marks in ((self.disputed, "YY"), (self.ready, "YN")):
            self.grade(draft, self.grader, "YN", PRIVATE)
            self.grade(draft, self.other_grader, second_marks, PRIVATE)
        self.key = replies.invite_maker(actor=OPERATOR, evaluation=self.ready, days=7)
        replies.submit_reply(key=self.key, texts={"a.1": self.private(), replies.WHOLE_DRAFT: self.private()})
        self.lone = steps.start(self.version, self.grader, name="Bob")
        self.flag_an_inherited_answer()
        self.leave_mail_waiting()
        self.take_in_streams()
        self.draft_version = copy_version(actor=OPERATOR, source=self.version, label="2.0")
        self.draft_version.text = self.private()
        save_draft(actor=OPERATOR, version=self.draft_version)

    def private(self, marker=PRIVATE):
        return f"{marker} {self.text()}"

    def grade(self, draft, grader, marks, marker, **options):
        evidence = [{"url": f"{self.link()}{marker}"}]
        return steps.grade(draft, grader, marks, note=self.private(marker), evidence=evidence, **options)

    def flag_an_inherited_answer(self):
        self.heir = steps.start(
            self.version, self.grader, name=self.agent.name, from_last=True, product_version="2"
        )
        seat = self.heir.assignments.get()
        for key in ("a.1", "a.2"):
            steps.save(seat, key, steps.row_of(seat, key).draft.model_copy(update={"confirmed": True}))
        steps.submit(seat)
        self.correction = make_correction(self.evaluation, "a.1", "N", reason=self.text(), **self.grounds())

    def leave_mail_waiting(self):
        self.challenge = challenges.receive_challenge(
            answer=self.correction.answers.get(),
            proposed="Y",
            argument=self.private(),
            links=[Link(url=f"{self.link()}{PRIVATE}")],
            contact=self.private(),
            token="readers-token",
            address="192.0.2.2",
        )
        self.nomination = receive_nomination(
            name=self.private(),
            argument=self.private(),
            links=[Link(url=f"{self.link()}{PRIVATE}")],
            contact=self.private(),
            token="senders-token",
            address="192.0.2.2",
        )
        self.token = statements.invite_statement(
            actor=OPERATOR, evaluation=self.evaluation, sent_to=self.private()
        )
        link = self.evaluation.statement_links.latest("pk")
        self.statement = statements.submit_statement(
            link=link, language="en", signed=self.private(), text=self.private()
        )

    def take_in_streams(self):
        self.stream = self.agent.streams.get()
        send(self.agent, timed("F", start=10, why=self.text(), task=self.text()))
        self.claim = record_claim(
            actor=OPERATOR, stream=self.stream, claim="total > 3", source=self.link(), quote=self.text()
        )
        self.bearer = issue_token(actor=OPERATOR, agent=self.agent, label=self.private())
        lines = timed("F", why=self.private(), task=self.private())
        self.upload = send(self.agent, lines, stream="private", actor=MAKER, token=token_for(self.bearer))

    def things(self):
        """What a placeholder such as {evaluation.blind} stands for."""
        drafts = ("blind", "half_in", "disputed", "ready", "lone", "heir", "abandoned", "withdrawn")
        evaluations = {"published": self.evaluation, **{name: getattr(self, name) for name in drafts}}
        versions = {"draft": self.draft_version, "published": self.version}
        seats = {
            "open": self.seat,
            "others": steps.seat_of(self.blind, self.other_grader),
            "others_late": steps.seat_of(self.half_in, self.other_grader),
            **{
                name: steps.seat_of(evaluations[name], self.grader)
                for name in ("half_in", "ready", "published")
            },
        }
        rows = {
            "evaluation": evaluations,
            "seat": seats,
            "version": versions,
            "axis": {name: version.axis_set.get() for name, version in versions.items()},
            "item": {name: version.item_set.first() for name, version in versions.items()},
            "agent": {"ada": self.agent},
            "user": {"grader": self.grader},
            "profile": {"current": current_profile()},
            "challenge": {"waiting": self.challenge},
            "nomination": {"waiting": self.nomination},
            "statement": {"waiting": self.statement, "published": Statement.objects.get(entry__isnull=False)},
            "link": {"open": self.statement.link},
            "answer": {"inherited": self.heir.answers.get(item__key="a.1")},
            "correction": {"latest": self.correction},
            "stream": {"published": self.stream, "private": self.upload.stream},
            "claim": {"standing": self.claim},
            "bearer": {"maker": token_for(self.bearer)},
            "upload": {"private": self.upload},
            "type": {"evaluation": ContentType.objects.get_for_model(Evaluation)},
        }
        sealed = self.half_in.assignments.get(grader=self.grader).checks.first()
        return {family: {name: row.pk for name, row in named.items()} for family, named in rows.items()} | {
            "entry": {
                "published": self.evaluation.entry_id,
                "sealed": sealed.entry_id,
                "report": self.withdrawn.report.entry_id,
                "batch": self.stream.batch_set.first().entry_id,
            },
            "stream_name": {"published": self.stream.name, "private": self.upload.stream.name},
            "label": {name: version.label for name, version in versions.items()},
            "log": {"size": log_size()},
            "key": {"maker": self.key},
            "token": {"maker": self.token},
            "text": {"marker": quote(BLIND[:-1])},
        }

    def addresses(self, templates):
        things = self.things()
        return [PLACEHOLDER.sub(lambda found: str(things[found[1]][found[2]]), each) for each in templates]

    def all_addresses(self, templates):
        """Each placeholder in turn stands for everything of its family."""
        things, found = self.things(), {}
        for template in templates:
            choices = [things[family].values() for family, _name in PLACEHOLDER.findall(template)]
            found |= {PLACEHOLDER.sub("{}", template).format(*chosen): None for chosen in product(*choices)}
        return list(found)


def client_of(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


def content_of(response):
    return response.getvalue().decode(errors="replace")
