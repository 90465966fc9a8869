"""Pictures of what a viewer may see. Nothing here knows of Discord."""
