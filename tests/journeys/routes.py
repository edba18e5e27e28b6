"""Every address of the site. `test_roles.py` fails when a route is in neither list."""

from typing import NamedTuple

PUBLIC = [
    "/",
    "/?as_of=2024-01-01",
    "/?q=a&requires=a.2&sort=axis.a&w.a=3",
    "/?size={log.size}",
    "/about/",
    "/agents/ada/",
    "/agents/bob/",
    "/agents/ada/evaluations/{evaluation.published}/",
    "/agents/bob/trials/asking.publishing/",
    "/agents/bob/evaluations/{evaluation.withdrawn}/trials/asking.publishing/",
    "/agents/ada/badge.svg",
    "/agents/ada/axes/a/badge.svg",
    "/agents/ada/picture.svg",
    "/agents/ada/feed.atom",
    "/agents/ada/outcomes/",
    "/agents/ada/outcomes/{stream_name.published}.jsonl",
    "/answers.csv",
    "/axes/a/",
    "/challenge/{evaluation.published}/a.1/",
    "/compare/",
    "/corrections/",
    "/corrections/feed.atom",
    "/embed/",
    "/healthz",
    "/items/a.1/",
    "/lab/",
    "/ledger/",
    "/ledger/feed.atom",
    "/ledger/{entry.published}/",
    "/ledger/{entry.published}/leaf.json",
    "/ledger/{entry.published}/body.json",
    "/ledger/{entry.published}/entry.tlog-proof",
    "/log/bodies.jsonl",
    "/log/checkpoint",
    "/log/key",
    "/log/outcomes/{entry.batch}.jsonl",
    "/log/reports/{entry.report}.json",
    "/log/scores.json",
    "/log/tile/entries/000.p/1",
    "/methodology/",
    "/methodology/{label.published}/",
    "/methodology/{label.published}/changes/",
    "/ranking.png",
    "/ranking.svg",
    "/nominate/",
    "/robots.txt",
    "/scores.csv",
    "/selfcheck/",
    "/selfcheck/ask/",
    "/sitemap.xml",
    "/api/v1/",
    "/api/v1/docs",
    "/api/v1/openapi.json",
    "/api/v1/scores",
    "/api/v1/agents",
    "/api/v1/agents/ada",
    "/api/v1/agents/ada/answers",
    "/api/v1/agents/ada/history",
    "/api/v1/evaluations/{evaluation.published}",
    "/api/v1/agents/ada/streams/{stream_name.published}",
    "/api/v1/streams",
    "/api/v1/corrections",
    "/api/v1/withdrawals",
    "/api/v1/methodologies",
    "/api/v1/methodologies/{label.published}",
    "/api/v1/ledger",
    "/api/v1/ledger/{entry.published}",
]

ROLES = ("anonymous", "maker", "grader", "other grader", "editor")

# What each role gets from GET and from POST; "a/b" where they differ.
#   in    is sent to sign in
#   4xx   is refused with that status; 405 says that the address does not take this method
#   ok    gets a 200, and nothing is written
#   >x    is redirected, nothing is written, and the page where it ends gives x
#   >no   is redirected with a warning or an error
#   does  is let through, and what was posted changes the database
# The maker holds the private links, and sends the draft's key and their API token with every request.
# The open seat is the grader's, and the other grader is blind to it.
# An action of an admin list follows its address, after "#".
TABLE = """
    address                                                       anonymous maker   grader  other   editor
    /reply/                                                       404       ok/does 404     404     404
    /statement/{token.maker}/                                     ok/does   ok/does ok/does ok/does ok/does
    /statement/guessed/                                           404       404     404     404     404
    /challenges/readers-token/                                    ok        ok      ok      ok      ok
    /challenges/guessed/                                          404       404     404     404     404
    /nominations/senders-token/                                   ok        ok      ok      ok      ok
    /nominations/guessed/                                         404       404     404     404     404
    /api/v1/agents/ada/streams/{stream_name.published}            ok/401    ok/400  ok/401  ok/401  ok/401
    /api/v1/uploads/{upload.private}                              401/405   ok/405  401/405 401/405 401/405

    /admin/                                                       in        in      ok      ok      ok
    /admin/login/                                                 ok        ok      >ok/ok  >ok/ok  >ok/ok
    /admin/logout/                                                >in       >in     405/ok  405/ok  405/ok
    /admin/password_change/                                       in        in      ok      ok      ok
    /admin/password_change/done/                                  in        in      ok/405  ok/405  ok/405
    /admin/password-reset/                                        404       404     404     404     404
    /admin/password-reset/MQ/guessed/                             404       404     404     404     404
    /admin/second-factor/                                         in        in      does    does    does
    /admin/second-factor/new-phone/                               in        in      >ok     >ok     >ok
    /admin/jsi18n/                                                in        in      ok/405  ok/405  ok/405
    /admin/autocomplete/                                          in        in      403/405 403/405 403/405
    /admin/r/{type.evaluation}/{evaluation.blind}/                in        in      >404    >404    >404
    /admin/evaluations/                                           in        in      404     404     ok
    /admin/nowhere/                                               in        in      404     404     404

    /admin/desk/assignments/{seat.open}/                          in        in      ok/does 403     403
    /admin/desk/assignments/{seat.open}/save/                     in        in      ok/does 403     403
    /admin/desk/assignments/{seat.open}/submit/                   in        in      ok/does 403     403
    /admin/desk/assignments/{seat.open}/sheet/                    in        in      ok/405  404/405 404/405
    /admin/desk/assignments/{seat.open}/sheet/upload/             in        in      ok      404     404
    /admin/desk/assignments/{seat.open}/reassign/                 in        in      403     403     ok/does
    /admin/desk/assignments/{seat.open}/unassign/                 in        in      403     403     ok/does
    /admin/desk/assignments/{seat.ready}/send-back/               in        in      403     403     ok/does

    /admin/desk/start/                                            in        in      403     403     ok/does
    /admin/desk/carry-forward/                                    in        in      403     403     ok
    /admin/desk/agreement/                                        in        in      403     403     ok
    /admin/desk/import/                                           in        in      403     403     ok
    /admin/desk/evaluations/{evaluation.blind}/describe/          in        in      403     403     ok/does
    /admin/desk/evaluations/{evaluation.blind}/report/            in        in      403     403     ok
    /admin/desk/evaluations/{evaluation.blind}/abandon/           in        in      403     403     ok/does
    /admin/desk/evaluations/{evaluation.lone}/assign/             in        in      403     403     ok/does
    /admin/desk/evaluations/{evaluation.disputed}/disagreements/  in        in      403     403     ok
    /admin/desk/evaluations/{evaluation.ready}/answers/           in        in      403     403     ok
    /admin/desk/evaluations/{evaluation.disputed}/answers/a.2/    in        in      403     403     ok/does
    /admin/desk/evaluations/{evaluation.ready}/invite/            in        in      403     403     ok/does
    /admin/desk/evaluations/{evaluation.ready}/revoke/            in        in      403     403     ok/does

    /admin/desk/publish/?evaluations={evaluation.ready}           in        in      403     403     ok/does
    /admin/desk/evaluations/{evaluation.published}/correct/?items=a.1 in    in      403     403     ok
    /admin/desk/evaluations/{evaluation.published}/withdraw/      in        in      403     403     ok/does
    /admin/desk/evaluations/{evaluation.published}/statement-links/ in      in      403     403     ok/does
    /admin/desk/statement-links/{link.open}/revoke/               in        in      403     403     405/does
    /admin/desk/statements/{statement.waiting}/                   in        in      403     403     ok/does
    /admin/desk/challenges/{challenge.waiting}/                   in        in      403     403     ok/does
    /admin/desk/inherited/{answer.inherited}/stands/{correction.latest}/ in in      403     403     405/does
    /admin/desk/nominations/{nomination.waiting}/                 in        in      403     403     ok/does
    /admin/desk/nominations/{nomination.waiting}/accept/          in        in      403     403     ok/does
    /admin/desk/agents/{agent.ada}/unfollow/                      in        in      403     403     405/does
    /admin/desk/agents/{agent.ada}/follow/                        in        in      403     403     405/does
    /admin/desk/agents/add/                                       in        in      403     403     ok/does
    /admin/desk/agents/{agent.ada}/                               in        in      403     403     ok/does
    /admin/desk/agents/ada/release/                               in        in      403     403     ok
    /admin/redact/{entry.published}/                              in        in      403     403     ok/does
    /admin/audit/redaction/?q={text.marker}                       in        in      403     403     ok

    /admin/outcomes/stream/                                       in        in      403     403     ok
    /admin/outcomes/stream/{stream.private}/                      in        in      403     403     ok
    /admin/outcomes/stream/{stream.private}/publish/              in        in      403     403     ok/does
    /admin/outcomes/stream/{stream.private}/discard/              in        in      403     403     ok/does
    /admin/outcomes/stream/{stream.published}/claims/             in        in      403     403     ok
    /admin/outcomes/stream/{stream.published}/redact/             in        in      403     403     ok
    /admin/outcomes/stream/claims/{claim.standing}/withdraw/      in        in      403     403     405/does
    /admin/outcomes/stream/tokens/                                in        in      403     403     ok/does
    /admin/outcomes/stream/tokens/{bearer.maker}/revoke/          in        in      403     403     405/does

    /admin/desk/settings/                                         in        in      403     403     ok/does
    /admin/desk/markdown/?field=text                              in        in      403     403     405/ok
    /admin/desk/methodology/new/                                  in        in      403     403     ok/does
    /admin/desk/methodology/{version.draft}/                      in        in      403     403     ok
    /admin/desk/methodology/{version.draft}/text/                 in        in      403     403     ok/does
    /admin/desk/methodology/{version.draft}/publish/              in        in      403     403     ok
    /admin/desk/methodology/{version.draft}/delete/               in        in      403     403     ok/does
    /admin/desk/methodology/{version.draft}/axis/add/             in        in      403     403     ok/does
    /admin/desk/methodology/{version.draft}/axis/{axis.draft}/    in        in      403     403     ok/does
    /admin/desk/methodology/{version.draft}/item/{item.draft}/remove/ in    in      403     403     ok/does
    /admin/desk/methodology/{version.published}/translations/ko/  in        in      403     403     ok/does

    /admin/evaluations/evaluation/                                in        in      403     403     ok
    /admin/evaluations/evaluation/#publish                        in        in      403     403     ok/>ok
    /admin/evaluations/evaluation/add/                            in        in      403     403     403
    /admin/evaluations/evaluation/{evaluation.published}/change/  in        in      403     403     ok/403
    /admin/evaluations/agent/                                     in        in      403     403     ok
    /admin/evaluations/agent/add/                                 in        in      403     403     >ok
    /admin/evaluations/agent/{agent.ada}/change/                  in        in      403     403     >ok
    /admin/publishing/challenge/                                  in        in      403     403     ok
    /admin/publishing/challenge/#decline                          in        in      403     403     ok/does
    /admin/publishing/challenge/add/                              in        in      403     403     403
    /admin/publishing/challenge/{challenge.waiting}/change/       in        in      403     403     >ok
    /admin/nominations/nomination/                                in        in      403     403     ok
    /admin/nominations/nomination/#decline                        in        in      403     403     ok/does
    /admin/nominations/nomination/add/                            in        in      403     403     403
    /admin/nominations/nomination/{nomination.waiting}/change/    in        in      403     403     >ok
    /admin/publishing/statement/                                  in        in      403     403     ok
    /admin/publishing/statement/add/                              in        in      403     403     403
    /admin/publishing/statement/{statement.waiting}/change/       in        in      403     403     >ok
    /admin/methodology/version/                                   in        in      403     403     ok
    /admin/methodology/version/add/                               in        in      403     403     >ok
    /admin/methodology/version/{version.published}/change/        in        in      403     403     >ok
    /admin/methodology/profile/                                   in        in      403     403     >ok
    /admin/methodology/profile/add/                               in        in      403     403     >ok
    /admin/methodology/profile/{profile.current}/change/          in        in      403     403     >ok
    /admin/auth/user/                                             in        in      403     403     ok
    /admin/auth/user/add/                                         in        in      403     403     ok/does
    /admin/auth/user/{user.grader}/change/                        in        in      403     403     ok/does
    /admin/auth/user/{user.grader}/password/                      in        in      403     403     ok/does
"""
# What Django's admin puts beside each ".../change/". The last only redirects there.
BESIDE_CHANGE = """
    address                                                       anonymous maker   grader  other   editor
    delete/                                                       in        in      403     403     403
    history/                                                      in        in      403     403     ok
    ./                                                            in        in      >403    >403    >ok
"""


class Row(NamedTuple):
    address: str
    outcomes: list[str]


def _rows(table):
    _heading, *lines = (line.split() for line in table.splitlines() if line)
    return [Row(address, outcomes) for address, *outcomes in lines]


RESTRICTED = _rows(TABLE) + [
    Row(row.address.removesuffix("change/") + beside.address.removeprefix("./"), beside.outcomes)
    for row in _rows(TABLE)
    if row.address.endswith("/change/")
    for beside in _rows(BESIDE_CHANGE)
]
STAFF = [row.address for row in RESTRICTED if row.address.startswith("/admin/") and "#" not in row.address]
PRIVATE_LINKS = [
    "/reply/?key={key.maker}",
    "/statement/{token.maker}/",
    "/challenges/readers-token/",
    "/nominations/senders-token/",
]
