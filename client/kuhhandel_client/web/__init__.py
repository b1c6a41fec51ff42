"""Draws play/ in browsers. Each guest's pages run here, in the host's process."""

from kuhhandel_client.web.server import WebServer

__all__ = ["WebServer"]
