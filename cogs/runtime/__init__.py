"""Staying connected: the gateway, limits, health, and sending the outbox."""
