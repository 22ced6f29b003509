"""Setting up an encounter and its combatants."""
