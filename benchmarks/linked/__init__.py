"""One day among 1,000 linked files and among 100,000."""
