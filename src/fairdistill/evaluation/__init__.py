"""What every kind of task shares: intervals, comparisons between groups, and the release gate."""
