"""Django looks for models here. Each feature keeps its own."""
