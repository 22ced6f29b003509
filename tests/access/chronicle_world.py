"""The story so far, for the routes that point at it."""

from rules.combat.props import Task
from stories.schemes.plans import Plan
from stories.schemes.services import start_scheme


def chronicle_values(judge):
    return {"scheme_id": start_scheme(seat=judge, plan=Plan(name="The flood", task=Task())).pk}


def chronicle_secrets(judge):
    return {"scheme_id": start_scheme(seat=judge, plan=Plan(name="The coup", secret=True)).pk}
