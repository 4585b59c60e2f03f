"""What the training of every shipped model shares. Needs the `[train]` extra."""

import os
import tempfile

# Ultralytics reads these on import. Without them it fetches, installs and reports over the network.
os.environ["YOLO_OFFLINE"] = "true"
os.environ["YOLO_AUTOINSTALL"] = "false"
os.environ["YOLO_VERBOSE"] = "false"
_settings = tempfile.TemporaryDirectory(prefix="companion-yolo-")
os.environ["YOLO_CONFIG_DIR"] = _settings.name
