"""From a table of events to rows that the ledger can take."""
