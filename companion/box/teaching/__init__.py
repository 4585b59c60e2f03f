"""The pictures and models that the camera was taught."""
