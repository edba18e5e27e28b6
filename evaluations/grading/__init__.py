"""The graders' desk: assignments, checks, rulings and makers' replies."""
