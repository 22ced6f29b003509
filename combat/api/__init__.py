"""The API for encounters, their combatants and their actions."""
