"""The skirmish: a start with an army and a working mine, and a race to hold the contested mines."""
