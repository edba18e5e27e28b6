"""What the self-check page is served with. The quiz itself runs in the browser."""
