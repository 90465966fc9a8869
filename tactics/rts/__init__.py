"""Computer players, autopilot, forecasts and advice for campaigns."""
