import pytest

from tests.mail.server import MailServer


@pytest.fixture
def smtp(settings):
    """Turns the site's mail on, with a server to take it."""
    server = MailServer()
    server.start()
    settings.SENDS_MAIL, settings.SITE_URL_IN_MAIL = True, "https://index.example.org"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.DEFAULT_FROM_EMAIL = "index@example.org"
    yield server
    server.stop()


@pytest.fixture
def addresses(editor, grader):
    for user in (editor, grader):
        user.email = f"{user.username}@example.org"
        user.save()
