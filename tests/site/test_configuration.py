import logging

import pytest

from ledger.errors import Refused
from trustindex.configuration import read_configuration
from trustindex.logs import MaskingFormatter


def test_no_setting_is_needed_and_an_empty_one_counts_as_unset():
    configuration = read_configuration({"DATABASE_URL": "", "HOME": "/home/someone"})
    assert (configuration.production, configuration.database_url) == (False, "")


@pytest.mark.parametrize(
    ("environment", "remedy"),
    [
        ({"TRUSTINDEX_MODE": "prod"}, "`local` or `production`"),
        ({"TRUSTINDEX_DATADIR": "x"}, "Did you mean TRUSTINDEX_DATA_DIR"),
        ({"TRUST_INDEX_MODE": "production"}, "Did you mean TRUSTINDEX_MODE"),
        ({"TRUSTINDEX_URL": "index.example.org"}, "https://index.example.org"),
        ({"TRUSTINDEX_TRUSTED_PROXIES": "*"}, "10.0.0.0/24"),
        ({"TRUSTINDEX_SECRET_KEY": "hunter2"}, "At least 50"),
        ({"DATABASE_URL": "mysql://me:hunter2@host/db"}, "must begin with postgres://"),
        ({"EMAIL_URL": "smtps://me:hunter2@host"}, "STARTTLS"),
        ({"EMAIL_URL": "smtp://me:hunter2/more@host"}, "Percent-encode"),
        ({"EMAIL_URL": "smtp://me:[hunter2]@host:port"}, "Percent-encode"),
        ({"EMAIL_FROM": "Our Index"}, "one email address"),
        ({"REDIS_URL": "localhost"}, "must begin with redis://"),
        ({"TRUSTINDEX_MODE": "production", "TRUSTINDEX_URL": "http://a.example"}, "must begin with https://"),
    ],
)
def test_a_wrong_setting_gets_the_remedy_and_is_not_echoed(environment, remedy):
    with pytest.raises(Refused, match=remedy) as refusal:
        read_configuration(environment)
    assert "hunter2" not in str(refusal.value)


def test_logs_hold_no_password_or_token():
    token = "Zk3JxQ9vT2mB7nLw_8yHcR4dFg-6sAeU1oPiKq5XtN0"
    message = f"redis://:hunter2@host/0 failed for /reply/{token}/ at /agents/aider/"
    line = MaskingFormatter().format(logging.makeLogRecord({"msg": message}))
    assert line.endswith("redis://:***@host/0 failed for /reply/***/ at /agents/aider/")
