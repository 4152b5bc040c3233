"""Work on many deals: batches, surveys and the benchmark."""
