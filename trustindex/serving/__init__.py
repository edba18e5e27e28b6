"""Between the web server and Django: all waiting for clients, and what a proxy says of them."""
