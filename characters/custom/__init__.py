"""A campaign's own catalog entries, and the forms and shapes in which items are written."""
