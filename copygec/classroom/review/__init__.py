"""A marked copy after the teacher has been through it, compared with the essay that it was made from."""
