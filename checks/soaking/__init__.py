"""The parts of checks/soak."""
