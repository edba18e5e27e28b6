import logging
import re

# A password inside an address, and the long random tokens of private links and the API.
_PASSWORD = re.compile(r"(://[^/:@\s]*:)[^@\s]+@")
_TOKEN = re.compile(r"(?<![\w-])(?=[\w-]*[A-Z0-9])(?=[\w-]*[a-z])[\w-]{32,}", re.ASCII)


class MaskingFormatter(logging.Formatter):
    """Hides secrets in the whole log line, since one can also be in a traceback."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub("***", _PASSWORD.sub(r"\1***@", super().format(record)))
