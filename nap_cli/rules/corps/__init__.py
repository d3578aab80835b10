"""1806, with fatigue, combat cards and fog of war."""
