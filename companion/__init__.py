"""A camera referee for 10 Days in the National Parks."""

import os

# onnxruntime and NumPy read these when first imported, and every import of ours passes through here.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Our matrices are small, and after a product OpenBLAS's idle threads spin on cores that the models need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
