"""Letters home: permission slips, weekly letters and certificates."""
