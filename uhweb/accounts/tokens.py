from secrets import token_hex
from uuid import UUID, uuid4, uuid5

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from campaigns.errors import Refusal
from uhweb.accounts.models import ApiToken, digest_of

MOST_TOKENS = 200


def create_token(*, user: User, label: str, action_key: str = "") -> str:
    """Returns the token. It cannot be read again, so a retry replaces the one that was lost."""
    key = uuid5(UUID(int=user.pk), f"{action_key} {label}") if action_key else uuid4()
    if user.api_tokens.exclude(pk=key).count() >= MOST_TOKENS:
        raise Refusal(f"An account has at most {MOST_TOKENS} tokens. Revoke one first.")
    token = token_hex(24)
    user.api_tokens.update_or_create(pk=key, defaults={"label": label, "digest": digest_of(token)})
    return token


def revoke_token(*, user: User, token_id: UUID) -> None:
    get_object_or_404(user.api_tokens, pk=token_id).delete()


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        tokens = ApiToken.objects.select_related("user")
        token = tokens.filter(digest=digest_of(key), user__is_active=True).first()
        if token is None:
            raise AuthenticationFailed("That token is unknown, or has been revoked.")
        return token.user, token
