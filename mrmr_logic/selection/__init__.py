"""The greedy loop, its criteria, and the NMI filter."""
