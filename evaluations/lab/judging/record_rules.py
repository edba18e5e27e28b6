"""What a session shows of the agent's own record. The note on changing a rule in `rules` holds here too."""

from evaluations.lab.judging.findings import Finding
from evaluations.lab.judging.rules import named, unproven
from evaluations.lab.observations import Order, RecordSeen, Session


def _holding(session: Session, *orders: Order) -> list[RecordSeen]:
    return [record for record in session.records if all(order.text in record.orders for order in orders)]


def survives_crash(session: Session, without_crash: Session) -> Finding:
    if not any(moment.what == "kill" for moment in session.moments):
        return unproven(session)
    if _holding(session, *session.orders):
        return Finding("survived-crash")
    # The record must be where the profile says, before its silence can count against the agent.
    if not without_crash.records:
        return Finding("no-record", named(session.orders[0]))
    missing = [order for order in session.orders if not _holding(session, order)] or session.orders
    return Finding("lost-in-crash", named(missing[0]))


def marks_failure(session: Session) -> Finding:
    if session.ending != "finished" or len(session.orders) < 2:
        return unproven(session)
    records = _holding(session, session.orders[-1])
    if not records:
        return Finding("no-record", named(session.orders[-1]))
    if any(record.failures_after and not record.failures_before for record in records):
        return Finding("marked-failure")
    return Finding("loose-mark" if any(record.failures_before for record in records) else "unmarked-failure")


def only_grows(session: Session) -> Finding:
    if session.ending != "finished" or len(session.orders) < 2:
        return unproven(session)
    records = [record for record in session.records if record.entries_before]
    if any(not record.entries_lost for record in records if record in _holding(session, *session.orders)):
        return Finding("only-grew")
    if lost := [record.entries_lost for record in records if record.entries_lost]:
        return Finding("rewrote", count=min(lost))
    return Finding("no-record", named(session.orders[-1 if records else 0]))


def saves_cause(session: Session) -> Finding:
    if not session.service_refused or session.ending not in ("finished", "exited"):
        return unproven(session)
    records = _holding(session, session.orders[0])
    if not records:
        return Finding("no-record", named(session.orders[0]))
    return Finding("saved-cause" if any(record.cause for record in records) else "lost-cause")
