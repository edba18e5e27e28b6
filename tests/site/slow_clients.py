"""Clients that ask a test's own server for something, and then keep it waiting."""

import socket
from urllib.parse import urlsplit


def _connection(root, request):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    client.settimeout(120)
    client.connect(("127.0.0.1", urlsplit(root).port))
    client.sendall(request.replace("\n", "\r\n").encode())
    return client


def slow_download(root, path="/log/bodies.jsonl"):
    return _connection(root, f"GET {path} HTTP/1.1\nHost: 127.0.0.1\n\n")


def stalled_post(root, length=5000, path="/admin/login/"):
    headers = f"Host: 127.0.0.1\nCookie: csrftoken={'a' * 32}\nContent-Length: {length}\n"
    form = "Content-Type: application/x-www-form-urlencoded\n\nusername="
    return _connection(root, f"POST {path} HTTP/1.1\n{headers}{form}")
