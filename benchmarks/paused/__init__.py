"""Large queries beside downloads whose clients have stopped reading."""
