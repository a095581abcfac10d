"""What is laid on a map or a table. A face is drawn by itself, and knows nothing of where it lies."""
