"""The read-only JSON API's routers, which `trustindex.api` mounts."""
