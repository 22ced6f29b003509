"""Django looks for models here. Each feature keeps its own."""

from stories.schemes.models import Scheme  # noqa: F401
