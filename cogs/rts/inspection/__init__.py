"""Looking at anything on the map, for players and spectators alike."""
