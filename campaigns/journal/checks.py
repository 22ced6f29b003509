"""Startup checks for what the journal would otherwise lose without a word."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core.checks import Error
from django.db import models
from django.urls import get_resolver

from campaigns.journal.lines import SENTENCE_MODULES, writer_of
from campaigns.journal.registry import KINDS, Kind
from campaigns.models import Retractable
from rules.events import Event

_HINT = "See uhweb/wiring.py."


def check_models(**_: object) -> list[Error]:
    journaled = {kind.model for kind in KINDS.values()}
    errors = [
        Error("It can be retracted, but is not journaled.", _HINT, model, "journal.E001")
        for model in apps.get_models()
        if issubclass(model, Retractable) and model not in journaled
    ]
    return errors + [
        Error(fault, _HINT, kind.model, "journal.E002")
        for kind in KINDS.values()
        for fault in _faults_of(kind)
    ]


def _faults_of(kind: Kind) -> Iterator[str]:
    meta = kind.model._meta
    fields = [field for field in (*meta.fields, *meta.many_to_many) if not field.primary_key]
    for field in fields:
        if field.name in kind.exempt:
            if not kind.exempt[field.name].strip():
                yield f"“{field.name}” is exempt, with no reason given."
        elif field.attname not in kind.fields:
            yield f"“{field.name}” is neither journaled nor exempt, so a change would be lost."
        elif not _can_be_restored(field):
            yield f"“{field.name}” is of a type that undo cannot set back. Make it exempt."
    for name in sorted(kind.exempt.keys() - {field.name for field in fields}):
        yield f"“{name}” is exempt, but there is no such field."


def _can_be_restored(field: "models.Field[Any, Any]") -> bool:
    """From its value as JSON, by setting it and saving."""
    unfit = (models.BinaryField, models.FileField, models.GeneratedField, models.ManyToManyField)
    return not isinstance(field, unfit) and not getattr(field, "auto_now", False)


def check_events(**_: object) -> list[Error]:
    # Loading the routes imports every service, and so every event that one can report.
    get_resolver().url_patterns  # noqa: B018
    errors = []
    for event in _events_under(Event):
        write = writer_of(event)
        if write is None:
            fault = "It has no sentence, or shares its tag with another event."
        elif write.__module__ not in SENTENCE_MODULES:
            fault = f"Its sentence is in {write.__module__}, which is not in SENTENCE_MODULES."
        else:
            continue
        errors.append(Error(fault, _HINT, event.__qualname__, "journal.E003"))
    return errors


def _events_under(base: type[Event]) -> Iterator[type[Event]]:
    """A class with no tag is only a base for others."""
    for event in base.__subclasses__():
        if event.__struct_config__.tag is not None:
            yield event
        yield from _events_under(event)
