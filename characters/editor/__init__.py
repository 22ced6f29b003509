"""The pages and forms in which a sheet is typed. `characters.editing` saves them."""
