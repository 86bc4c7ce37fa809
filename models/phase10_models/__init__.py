"""The shipped reader: two ONNX files, their trainable weights and the detector's definition."""
