"""Code for `trustindex shell` to run in a site. It uses only names that the release has."""

FILL_WITH_EVERYTHING = """
from evaluations.audit.redaction import redact
from ledger.actors import OPERATOR
from tests.journeys.busy_site import BusySite

redact(actor=OPERATOR, seqs=[BusySite().withdrawn.withdrawal.entry_id], reason="It named a person.")
"""

# Writes replies.json, with the status and the JSON of the API's addresses for the site's data.
SAVE_API_REPLIES = """
import json
from pathlib import Path

from django.test import Client

from evaluations.models import Agent, Evaluation
from evaluations.outcomes.models import Stream
from ledger.reading import log_size
from methodology.models import Version

size = log_size()
slugs = Agent.objects.values_list("slug", flat=True)
paths = [
    *"scores agents corrections withdrawals methodologies streams ledger ledger?page=2".split(),
    *(f"scores?{query}" for query in ("as_of=2024-01-01", f"size={size // 2}", f"size={size - 2}")),
    *(f"agents/{slug}{part}" for slug in slugs for part in ("", "/answers", "/history")),
    *(f"agents/{stream.agent.slug}/streams/{stream.name}" for stream in Stream.objects.all()),
    *(f"evaluations/{number}" for number in Evaluation.objects.values_list("pk", flat=True)),
    *(f"methodologies/{version.label}" for version in Version.objects.all()),
    *(f"ledger/{seq}" for seq in range(max(size - 150, 0), size)),
]
korean = [f"/ko/api/v1/{path}" for path in paths if path.startswith(("scores", "methodologies"))]
client, replies = Client(HTTP_HOST="localhost"), {}
for address in [*(f"/api/v1/{path}" for path in paths), *korean]:
    response = client.get(address)
    replies[address] = {"status": response.status_code, "json": response.json()}
Path("replies.json").write_text(json.dumps(replies))
"""
