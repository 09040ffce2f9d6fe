"""LanguageTool's HTTP protocol, and the page that uses it."""
