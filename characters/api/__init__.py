"""The API for a character as a whole: reading, making, editing and keeping one."""
