"""Writing and sending the mail that `desk.mail` has queued."""
