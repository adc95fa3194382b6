"""Farm files to one checked table: `sheets`, `layout`, `values`, `merging`, then `timeline`."""
