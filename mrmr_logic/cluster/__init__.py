"""The engine's interface again, over blocks of columns on Dask workers."""

from .connecting import cluster_workers

__all__ = ["cluster_workers"]
