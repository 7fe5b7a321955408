import subprocess
import sys

LATE_THREAD = """
import threading
from mrmr_logic.engine.threads import spread

def work():
    threading.main_thread().join()
    print(spread(abs, [-1, -2, -3], 2))

threading.Thread(target=work).start()
"""


def test_a_thread_that_outlives_the_main_one_still_gets_its_work_done():
    output = subprocess.check_output([sys.executable, "-c", LATE_THREAD], text=True, timeout=60)
    assert output == "[1, 2, 3]\n"
