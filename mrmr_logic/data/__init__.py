"""Datasets: Logtalk objects, table files and data frames."""
