"""The story so far, for the routes that point at it."""

from rules.combat.props import Task
from stories.nights.services import end_night, publish_issue
from stories.schemes.plans import Plan
from stories.schemes.services import start_scheme


def chronicle_values(judge):
    return {
        "scheme_id": start_scheme(seat=judge, plan=Plan(name="The flood", task=Task())).pk,
        "issue_id": publish_issue(seat=judge, issue_id=end_night(seat=judge).pk).pk,
    }


def chronicle_secrets(judge):
    return {
        "scheme_id": start_scheme(seat=judge, plan=Plan(name="The coup", secret=True)).pk,
        "issue_id": end_night(seat=judge).pk,
    }
