"""A package, so that the browser can be shared by these modules and closed after them."""
