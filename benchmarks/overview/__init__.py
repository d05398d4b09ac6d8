"""The top map tile of a large array against a tile at full resolution."""
