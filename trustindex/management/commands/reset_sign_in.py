import secrets
from argparse import ArgumentParser
from typing import Any

from axes.utils import reset as lift_lockouts
from django.contrib.auth.models import User
from django.core.management import BaseCommand
from django.db import transaction

from ledger.errors import Refused
from trustindex.staff.second_factor import forget_second_factor


class Command(BaseCommand):
    help = "Give a member of staff a new random password, clear their second factor, and lift every lock-out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> str:
        user = User.objects.filter(username=options["username"]).first()
        if user is None:
            names = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
            raise Refused(f"Nobody signs in as “{options['username']}”. The staff are: {names}.")
        if not (user.is_active and user.is_staff):
            raise Refused(f"{user.username}’s account is closed. An editor can open it again under Users.")
        password = secrets.token_urlsafe(15)
        user.set_password(password)
        user.save()
        forget_second_factor(user)
        # A lock-out is of an address, and may have been earned under a mistyped name.
        lift_lockouts()
        return f"username: {user.username}\npassword: {password}"
