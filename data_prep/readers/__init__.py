"""One reader for each corpus format. `data_prep.formats` names them."""
