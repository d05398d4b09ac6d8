"""A one-shot command against `java -version`."""
