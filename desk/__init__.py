"""What every staff page shares: its base, its forms and its place in the navigation."""
