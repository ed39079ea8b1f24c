"""Reading and writing the reader's own CSV and Excel files."""
