"""From a photo or a drawing to the 784 numbers that a network takes."""
