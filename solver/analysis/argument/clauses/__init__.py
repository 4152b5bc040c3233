"""All that an argument can say: one record for each sentence, with its check."""
