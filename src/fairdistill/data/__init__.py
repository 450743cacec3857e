"""What every task does with data: reading files and replies, splitting by family, and finding overlap."""
