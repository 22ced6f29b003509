"""Tags that draw linked texts, pictures and the story’s panels."""
