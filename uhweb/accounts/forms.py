import re

from django import forms

from campaigns.invitations.selectors import invitation_with
from campaigns.web.fields import LineField
from uhweb.accounts.names import LONGEST_NAME
from uhweb.accounts.services import LONGEST_PASSWORD

_PLAIN_TEXT = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def _name_field(label: str, help_text: str = "") -> LineField:
    widget = forms.TextInput(_PLAIN_TEXT | {"autocomplete": "username"})
    return LineField(label=label, help_text=help_text, max_length=LONGEST_NAME, widget=widget)


def _password_field(label: str, *, is_new: bool) -> forms.CharField:
    purpose = "new-password" if is_new else "current-password"
    return forms.CharField(
        label=label,
        help_text="At least 8 characters." if is_new else "",
        max_length=LONGEST_PASSWORD,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": purpose}),
    )


class SignInForm(forms.Form):
    name = _name_field("Name")
    password = _password_field("Password", is_new=False)


class SignUpForm(forms.Form):
    name = _name_field("Your name", "Yours, not your hero’s. You sign in with it.")
    password = _password_field("Password", is_new=True)


class SetUpForm(SignUpForm):
    sample = forms.BooleanField(
        required=False,
        initial=True,
        label="Start with the sample campaign",
        help_text="A team of four, villains, thugs and a fight that is ready to run.",
    )


class NewPasswordForm(forms.Form):
    password = _password_field("New password", is_new=True)


class ChangePasswordForm(NewPasswordForm):
    current_password = _password_field("Current password", is_new=False)
    field_order = ["current_password", "password"]


class DeleteAccountForm(forms.Form):
    current_password = _password_field("Your password", is_new=False)


class JoinCodeForm(forms.Form):
    code = LineField(
        label="Invitation code",
        max_length=300,
        widget=forms.TextInput(_PLAIN_TEXT | {"autocomplete": "off"}),
    )

    def clean_code(self) -> str:
        """A whole link will do as well."""
        code: str = re.sub(r"^.*/join/|/.*$", "", self.cleaned_data["code"], count=2)
        if invitation_with(code) is None:
            raise forms.ValidationError("No open invitation has that code. Ask your Judge.")
        return code


class TokenForm(forms.Form):
    label = LineField(label="What is it for?")


class SiteForm(forms.Form):
    is_open = forms.BooleanField(required=False)
