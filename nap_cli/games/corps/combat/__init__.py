"""The parts of a combat that its procedures share."""
