import os
import subprocess
import sys

import pytest

PRODUCT = """
import os, companion, numpy
numpy.ones((400, 400)) @ numpy.ones((400, 400))
print(len(os.listdir("/proc/self/task")))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_a_matrix_product_leaves_no_thread_to_spin_beside_the_models():
    plain = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    assert subprocess.check_output([sys.executable, "-c", PRODUCT], env=plain, text=True).strip() == "1"
