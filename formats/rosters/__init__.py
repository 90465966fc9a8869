"""Characters from the army lists of BattleScribe and New Recruit."""
