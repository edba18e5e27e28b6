"""A real SMTP server on this machine, which a test can stop, start again, and make refuse addresses."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.processes import free_port


class MailServer:
    def __init__(self):
        self.port, self.controller = free_port(), None
        self.received, self.replies = [], {}

    def start(self, **options):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60, **options)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.replies:
            envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        message.to, message.text = ", ".join(envelope.rcpt_tos), message.get_content().replace("\r\n", "\n")
        self.received.append(message)
        return "250 OK"

    def take(self):
        """What has come since the last call."""
        taken, self.received = self.received, []
        return taken
