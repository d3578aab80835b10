"""1796, with areas, leaders and cohesion hits."""
