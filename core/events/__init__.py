"""What happened to each animal: the kinds of event, the ledger, her diary and milk to keep out."""
