"""What a user does. The app and the commands both call these functions."""
