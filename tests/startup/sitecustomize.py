"""Makes Python collect garbage less often, which takes a third off the time of a short command.

Python runs this file when it starts with this folder on PYTHONPATH, as the processes of a `Site` do.
"""

import atexit
import gc

gc.set_threshold(50_000, 20, 100)
# The last collection would walk through all of Django, only to free memory that is about to go anyway.
atexit.register(gc.freeze)
