"""Which tables hold a campaign's rows, found from the models' own references."""

from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.models import Model

from campaigns.models import Campaign


@cache
def belongings() -> dict[type[Model], str]:
    """Each model's lookup of its campaign's id. A model comes after all that it refers to."""
    paths = {model: path for model in apps.get_models() if (path := _path_from(model))}
    needs = {
        model: [f.related_model for f in model._meta.fields if f.related_model is not model]
        for model in paths
    }
    return {m: paths[m] for m in TopologicalSorter[Any](needs).static_order() if m in paths}


def _path_from(model: type[Model]) -> str:
    """The shortest, through references that every row has."""
    paths: list[tuple[type[Model], tuple[str, ...]]] = [(model, ())]
    for reached, path in paths:
        if reached is Campaign:
            return "__".join((*path, "pk"))
        paths += (
            (field.related_model, (*path, field.name))
            for field in reached._meta.concrete_fields
            if isinstance(field.related_model, type) and not field.null
        )
    return ""
