"""What every feature uses to talk to Discord."""
