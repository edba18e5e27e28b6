"""What a site needs before its first entry."""

from django.conf import settings


def provision() -> None:
    """Safe to repeat."""
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
