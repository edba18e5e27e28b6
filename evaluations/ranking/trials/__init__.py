"""What readers see of the lab: a report, turned into steps, counts and a picture."""
