"""Damage, healing, life and death. It works the same in a fight and out of one."""
