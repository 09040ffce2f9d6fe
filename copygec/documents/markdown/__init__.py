"""Markdown, with the extensions of static sites, notebooks and notes."""

from copygec.documents.markdown.document import Markdown, Mdx

__all__ = ["Markdown", "Mdx"]
