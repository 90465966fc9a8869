"""Campaigns in Discord."""
