"""What nobody needs to read: input checks, labels, units, divergence, model files and reports."""
