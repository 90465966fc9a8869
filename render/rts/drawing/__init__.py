"""What every layer of a campaign picture draws with."""
