"""The phone page and the HTTP API. A route parses, calls one use case, and renders."""
