"""A stand-in for the OpenAI embeddings API on loopback. It enforces the API's rules.

Its vectors are sums of one random vector for each word, so they carry no meaning beyond shared
words. It counts a token for each byte, which is the most that a real tokenizer can count.
"""

import base64
import json
import re
import threading
import zlib
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import numpy as np

MODELS = {"text-embedding-3-large": 3072, "text-embedding-3-small": 1536}


class Refusal(Exception):
    """Raised with the status, the message and the code of an error reply."""


@lru_cache(maxsize=4096)
def _word_vector(word):
    return np.random.default_rng(zlib.crc32(word.encode())).standard_normal(3072, np.float32)


def vector_of(text, dimensions=3072):
    """The unit vector that the server gives for a text."""
    vector = sum(map(_word_vector, re.findall(r"\w+", text.lower()) or [text]))[:dimensions]
    return vector / np.linalg.norm(vector)


class OpenAIServer:
    api_key = "sk-loopback-only"

    # Switches, to set on the instance. Each makes it behave as some real server does.
    max_inputs = 2048
    max_inputs_status = 400  # 413 for Hugging Face's text-embeddings-inference
    tokens_a_minute = None  # a request of more can never be served
    azure = False  # wants ?api-version=, and the key in a header of its own
    omit_zero_index = False
    reverse_rows = False
    scale = 1.0  # the length of its vectors
    floats_only = False  # ignores a request for base64
    ignore_dimensions = False
    drop_row = False
    null_vector = False
    html = False
    hang = False
    quota = None  # how many more requests it serves
    status = None  # fails with this HTTP status
    reply = None  # sends this JSON instead

    def __init__(self):
        self.requests = []  # the body of every request, served or refused
        self._stopped = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.api = self
        self.base_url = f"http://127.0.0.1:{self._http.server_port}/v1"
        self.env = {
            "RECO_EMBEDDER": "openai",
            "OPENAI_BASE_URL": self.base_url,
            "OPENAI_API_KEY": self.api_key,
        }

    @property
    def texts(self):
        """Every text that was sent, in order."""
        return [text for request in self.requests for text in _inputs(request)]

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._http.shutdown()
        self._http.server_close()

    def answer(self, address, headers, request):
        self.requests.append(request)
        path, _, query = address.partition("?")
        authorization = f"Bearer {headers['api-key']}" if self.azure else headers["Authorization"]
        if self.azure and "api-version" not in parse_qs(query):
            raise Refusal(404, "Resource not found", "404")
        if self.hang:
            self._stopped.wait()
        if authorization != f"Bearer {self.api_key}":
            raise Refusal(401, f"Incorrect API key provided: {authorization}", "invalid_api_key")
        if path != "/v1/embeddings" or request.get("model") not in MODELS:
            raise Refusal(404, "No such model or path.", "model_not_found")
        if self.status:
            raise Refusal(self.status, f"Failed for {authorization}.", None)
        if self.quota is not None:
            if self.quota == 0:
                raise Refusal(429, "You exceeded your current quota.", "insufficient_quota")
            self.quota -= 1
        tokens = self._count_tokens(_inputs(request))
        usage = {"prompt_tokens": tokens, "total_tokens": tokens}
        rows = self._rows(request)
        reply = {"object": "list", "data": rows, "model": request["model"], "usage": usage}
        return reply if self.reply is None else self.reply

    def _count_tokens(self, inputs):
        tokens = [len(text.encode()) for text in inputs]
        if not 1 <= len(inputs) <= self.max_inputs:
            raise Refusal(
                self.max_inputs_status, f"A request takes 1 to {self.max_inputs} inputs.", None
            )
        if not all(1 <= count <= 8192 for count in tokens):
            raise Refusal(400, "An input takes 1 to 8192 tokens.", None)
        if sum(tokens) > 300_000:
            raise Refusal(400, "A request takes 300000 tokens.", "max_tokens_per_request")
        if sum(tokens) > (self.tokens_a_minute or np.inf):
            limits = f"Limit {self.tokens_a_minute}, Requested {sum(tokens)}"
            raise Refusal(429, f"Request too large on tokens per min: {limits}.", "tokens")
        return sum(tokens)

    def _rows(self, request):
        full = MODELS[request["model"]]
        dimensions = full if self.ignore_dimensions else request.get("dimensions", full)
        if not isinstance(dimensions, int) or not 1 <= dimensions <= full:
            raise Refusal(400, f"dimensions must be from 1 to {full}.", None)
        packed = request.get("encoding_format") == "base64" and not self.floats_only
        rows = []
        for index, text in enumerate(_inputs(request)):
            vector = (vector_of(text, dimensions) * self.scale).astype("<f4")
            embedding = base64.b64encode(vector.tobytes()).decode() if packed else vector.tolist()
            rows.append({"object": "embedding", "index": index, "embedding": embedding})
        if self.omit_zero_index:
            del rows[0]["index"]
        if self.null_vector:
            rows[-1]["embedding"] = None
        if self.drop_row:
            rows.pop()
        return rows[::-1] if self.reverse_rows else rows


def _inputs(request):
    inputs = request.get("input", [])
    return [inputs] if isinstance(inputs, str) else inputs


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        api = self.server.api
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            status, reply = 200, api.answer(self.path, self.headers, request)
        except Refusal as refusal:
            status, message, code = refusal.args
            reply = {"error": {"message": message, "type": code, "code": code, "param": None}}
        if api.hang:
            return
        body = (
            b"<html><body>Please log in</body></html>" if api.html else json.dumps(reply).encode()
        )
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if api.html else "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """Keep quiet."""
