"""Files as people save them, turned into specs or into a list of problems. No Django."""
