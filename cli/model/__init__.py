"""What every frontend keeps and does, however it draws."""
