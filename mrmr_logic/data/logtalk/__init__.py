"""Logtalk dataset objects, read as data and written from tables."""
