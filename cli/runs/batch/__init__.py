"""Many deals at once: here, in worker processes or on a Dask cluster."""
