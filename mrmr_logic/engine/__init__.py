"""Discretization, counting and information measures. Arrays in, arrays out."""
