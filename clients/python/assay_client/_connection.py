# Sockets would import this on first use, and a fork at that moment would hang the child.
import encodings.idna  # noqa: F401
import json
import ssl
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote, urlsplit

from ._types import AssayError


class Connection:
    def __init__(self, url: str, key: str, certificate: str | None, timeout: float) -> None:
        self._url = urlsplit(url.rstrip("/"))
        self._key = key
        self._timeout = timeout
        self._tls = ssl.create_default_context(cafile=certificate) if self._url.scheme == "https" else None

    def get(self, path: str) -> Any:
        return self._send("GET", path, {}, None)

    def post(self, path: str, body: str) -> Any:
        content = body.encode(errors="replace")
        headers = {"Content-Type": "application/json", "Content-Length": str(len(content))}
        # As a stream, so that the timeout limits each silence and not the whole transfer.
        return self._send("POST", path, headers, BytesIO(content))

    def upload(self, file: Path, name: str) -> str:
        headers = {"Content-Type": "application/octet-stream", "Content-Length": str(file.stat().st_size)}
        path = f"/media?name={quote(name, safe='', errors='replace')}"
        with file.open("rb") as content:
            return str(self._send("POST", path, headers, content)["url"])

    def _open(self) -> HTTPConnection:
        if self._tls:
            return HTTPSConnection(self._url.netloc, timeout=self._timeout, context=self._tls)
        return HTTPConnection(self._url.netloc, timeout=self._timeout)

    def _send(self, method: str, path: str, headers: dict[str, str], body: BinaryIO | None) -> Any:
        headers = {**headers, "Authorization": f"Bearer {self._key}"}
        try:
            with closing(self._open()) as connection:
                connection.connect()
                # A server that refuses a body may hang up before its end, and its answer says why.
                with suppress(ConnectionError, ssl.SSLEOFError):
                    connection.request(method, f"{self._url.path}/api/v1{path}", body, headers)
                response = connection.getresponse()
                answer = response.read().decode(errors="replace")
        except (OSError, HTTPException) as problem:
            raise AssayError(f"Assay could not be reached: {problem}") from problem
        if response.status >= 300:
            raise AssayError(f"Assay answered {response.status}: {answer[:500]}", response.status)
        return json.loads(answer)
