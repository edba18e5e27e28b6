"""Every place where a model keeps a copy of a body, gathered from the declarations."""

from ledger.moved import moved_names
from ledger.records import Holding, records

_declared = [holding for record in records().values() for holding in record.holdings()]
# Several kinds can share a holding.
COPIES: list[Holding] = [
    each for at, each in enumerate(_declared) if (each.fields or each.codes) and each not in _declared[:at]
]
# Those with prose, which a redaction must blank.
HOLDINGS = [holding for holding in COPIES if holding.fields]

moved_names(__name__, Body="ledger.records:Body", PLACEHOLDER="methodology.entries:PLACEHOLDER")
