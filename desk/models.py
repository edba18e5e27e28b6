from django.db import models


class Receipt(models.Model):
    """A form that has been sent, and the reply that it got. `desk.once` keeps these."""

    digest = models.CharField(max_length=64, primary_key=True)
    sent = models.DateTimeField(auto_now_add=True, db_index=True)
    # Encrypted, and empty until the reply is ready.
    reply = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.digest
