"""The stock user holds the name and password. A host is a superuser."""

from hashlib import sha256

from django.conf import settings
from django.db import models

from campaigns.models import NAME_LENGTH, RandomId


def digest_of(secret: str) -> str:
    """What is stored of a token or link. They are long and random, so a quick hash is enough."""
    return sha256(secret.encode()).hexdigest()


class Account(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    name_key = models.CharField(
        max_length=150, unique=True, help_text="The name without case, in any alphabet."
    )
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The Judge whose invitation made the account.",
    )

    def __str__(self) -> str:
        return self.name_key


class ApiToken(RandomId):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.label


class SetUpLink(models.Model):
    """Makes the host's account."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return "Set-up link"


class SignInLink(models.Model):
    """Lets someone who forgot a password choose a new one."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    issued_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"
