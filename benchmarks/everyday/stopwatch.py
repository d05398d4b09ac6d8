"""Runs a command, and prints its seconds and its resident megabytes.

It is a process of its own, since Linux counts a child as at least as large as its parent was.
"""

import resource
import subprocess
import sys
import time

start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
