"""GetMap against an XYZ tile, and the capabilities of 1,000 coverages."""
