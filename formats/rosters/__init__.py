"""Characters from BattleScribe army lists."""
