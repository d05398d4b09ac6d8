"""The parts of `checks/fuzz`: good statements and files go in, and damaged ones come out."""
