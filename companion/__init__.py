"""A camera referee for 10 Days in the National Parks."""

import os

# onnxruntime reads this when it is first imported, and every import of ours passes through here.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
