"""The series of 10,000 stations against one scan of their cube."""
