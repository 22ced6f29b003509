"""What page views share: actions, panels, previews and form fields."""
