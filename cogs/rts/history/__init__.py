"""What has happened in a campaign: its rolls, its last turns, its summary and its replay."""
